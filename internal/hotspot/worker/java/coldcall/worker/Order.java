package coldcall.worker;

import coldcall.support.Jit;
import coldcall.support.Message;
import java.io.IOException;
import java.lang.reflect.Executable;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.locks.LockSupport;

/** How one root is to be compiled. It can be carried out again after the code is thrown away. */
final class Order {
    private static final long POLL_NANOS = 1_000_000;

    final int level;
    final String directive;
    /** For each code that the root has had, a bit for each line of output throughout which it stood. */
    final List<Long> lines = new ArrayList<>();
    private final ClassLoader loader;
    private final String type;
    private final String name;
    private final String descriptor;
    private final int bci;
    private final ReplayData replay;
    private Executable root;
    private boolean installed;

    Order(ClassLoader loader, Message step) {
        this.loader = loader;
        type = step.nextString();
        name = step.nextString();
        descriptor = step.nextString();
        level = step.nextInt();
        bci = step.nextInt();
        directive = step.nextString();
        replay = new ReplayData(loader, step);
    }

    String rootName() { return ReplayData.spell(type, name, descriptor); }

    String methodName() { return type + "::" + name; }

    /** Returns whether the root still has its code, and if so adds some lines to that code's. */
    boolean keptCode(long ended) {
        installed = installed && hasCode();
        if (installed) {
            lines.set(lines.size() - 1, lines.get(lines.size() - 1) | ended);
        }
        return installed;
    }

    /** Finds the root, unless its class is not initialized yet. */
    boolean isReady(Initialization initialization) throws ReflectiveOperationException {
        if (root == null) {
            Class<?> holder = initialization.initializedClass(loader, type);
            root = holder == null ? null : Members.named(holder, name).get(descriptor);
        }
        return root != null;
    }

    /** Finds the root whatever the state of its class. Returns null if there is no such method. */
    Executable find() throws ClassNotFoundException { return Members.named(Class.forName(type, false, loader), name).get(descriptor); }

    boolean hasCode() { return Jit.level(root, isOsr()) == level; }

    Reply carryOut() throws IOException {
        discard();
        if (!replay.isEmpty()) {
            replay.write(rootName(), bci, level);
        }
        boolean directed = compile(root, level, bci, directive);
        installed = hasCode();
        if (!installed) {
            return Reply.DECLINED;
        }
        lines.add(0L);
        return directed || directive.isEmpty() ? Reply.DONE : Reply.IGNORED;
    }

    /** Waits for a compilation, and returns whether the JVM took a directive for it. */
    static boolean compile(Executable method, int level, int bci, String directive) {
        int directives = directive.isEmpty() ? 0 : Jit.addDirectives(directive);
        try {
            Probes.counting(true);
            Jit.compile(method, level, bci);
            // Graal may let the caller go on before it has finished, even under -Xbatch.
            while (Jit.isQueued(method)) {
                LockSupport.parkNanos(POLL_NANOS);
            }
        } finally {
            Probes.counting(false);
            if (directives > 0) {
                Jit.removeDirectives(directives);
            }
        }
        return directives > 0;
    }

    void discard() {
        discardCode(false);
        discardCode(true);
    }

    private boolean isOsr() { return bci != Jit.METHOD_ENTRY; }

    private void discardCode(boolean osr) {
        if (Jit.isCompiled(root, osr)) {
            Jit.deoptimize(root, osr);
        }
    }
}
