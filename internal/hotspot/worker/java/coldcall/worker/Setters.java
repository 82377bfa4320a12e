package coldcall.worker;

import coldcall.support.Jit;
import coldcall.support.Message;
import java.lang.reflect.Executable;

/** Forces and refuses a program's callees through WhiteBox. */
final class Setters {
    private Setters() { }

    /** Takes triples of class, method and whether to force or to refuse it. */
    static Reply apply(ClassLoader loader, Message step) throws ReflectiveOperationException {
        Initialization initialization = new Initialization();
        while (step.hasNext()) {
            // WhiteBox would initialize any other class, ahead of the program.
            Class<?> type = initialization.initializedClass(loader, step.nextString());
            String name = step.nextString();
            boolean force = step.nextBoolean();
            if (type == null) {
                continue;
            }
            try {
                for (Executable callee : Members.named(type, name).values()) {
                    Jit.forceInline(callee, force);
                    Jit.dontInline(callee, !force);
                }
            } catch (LinkageError unusable) {
                // One of its methods names a class that is missing.
            }
        }
        return Reply.DONE;
    }
}
