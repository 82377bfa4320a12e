package coldcall.worker;

import coldcall.support.Jit;
import coldcall.support.Message;
import java.io.IOException;
import java.lang.reflect.Executable;
import java.util.LinkedHashMap;
import java.util.Map;

/** The compilations of one load of a program. */
final class Compilations {
    private final Program program;
    private final Map<String, Order> orders = new LinkedHashMap<>();
    private final Initialization initialization;

    Compilations(Program program, Initialization initialization) {
        this.program = program;
        this.initialization = initialization;
    }

    /** Takes triples of class, method and whether to force or to refuse it. */
    Reply applySetters(Message step) throws ClassNotFoundException {
        while (step.hasNext()) {
            Class<?> type = Class.forName(step.nextString(), false, program.loader);
            Map<String, Executable> overloads = Members.named(type, step.nextString());
            boolean force = step.nextBoolean();
            for (Executable callee : overloads.values()) {
                Jit.forceInline(callee, force);
                Jit.dontInline(callee, !force);
            }
        }
        return Reply.DONE;
    }

    Reply compile(Message step) throws IOException, ReflectiveOperationException {
        Order order = new Order(program.loader, step);
        orders.put(order.rootName(), order);
        return order.isReady(initialization) ? order.carryOut() : Reply.DECLINED;
    }

    /** Returns a task that compiles the roots that have lost their code, up to a total count. */
    Runnable restorer(int limit) {
        return new Runnable() {
            private int left = limit;

            @Override
            public void run() {
                try {
                    for (Order order : orders.values()) {
                        if (left > 0 && order.isReady(initialization) && !order.hasCode()) {
                            left--;
                            order.carryOut();
                        }
                    }
                } catch (IOException | ReflectiveOperationException | LinkageError e) {
                    // This runs inside the program's println, which must not notice.
                    left = 0;
                }
            }
        };
    }
}
