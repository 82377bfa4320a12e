package coldcall.worker;

import coldcall.support.Message;
import java.io.IOException;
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

    Reply compile(Message step) throws IOException, ReflectiveOperationException {
        Order order = new Order(program.loader, step);
        orders.put(order.rootName(), order);
        return order.isReady(initialization) ? order.carryOut() : Reply.DECLINED;
    }

    /** Returns the task for the end of each line of output. It compiles the roots that have lost their code, up to a total count. */
    Runnable supervisor(int limit, Pauses pauses) {
        return new Runnable() {
            private int left = limit;
            private long line = 1;

            @Override
            public void run() {
                if (line == 0 && left == 0) {
                    return;
                }
                long undisturbed = pauses.hasDeoptimized() ? 0 : line;
                line <<= 1;
                try {
                    for (Order order : orders.values()) {
                        if (!order.keptCode(undisturbed) && left > 0 && order.isReady(initialization)) {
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

    /** Adds pairs of a root and the lines for which one compilation's code stood, in the order of each root's compilations. */
    void reportLines(Message results) {
        for (Order order : orders.values()) {
            for (long lines : order.lines) {
                results.add(order.methodName()).add(Long.toUnsignedString(lines));
            }
        }
    }
}
