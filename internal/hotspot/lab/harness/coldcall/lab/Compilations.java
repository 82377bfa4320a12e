package coldcall.lab;

import coldcall.support.Jit;
import java.lang.reflect.Executable;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.List;

/**
 * Decides what is compiled, and when. With UseCompiler off, the JVM goes on profiling and running
 * compiled code, but starts no compilation.
 */
final class Compilations {
    private static final int SIMPLE = 1;
    private static final int PROFILING = 3;

    private final Program program;
    private final Executable root;
    private final int level;
    private final boolean tiered;
    private final List<Executable> optimized = new ArrayList<>();

    Compilations(Program program, Executable root, int level, boolean tiered) {
        this.program = program;
        this.root = root;
        this.level = level;
        this.tiered = tiered;
        // A caller that inlined the root would never run the code under study.
        Jit.dontInline(root, true);
    }

    /** Library methods reach level 3 by themselves, and the JVM's flags keep all from going further. */
    void startProfiling() {
        allow(tiered);
        if (tiered) {
            compileTheRest(PROFILING);
        }
    }

    /** C2 takes any callee that has code for one that has often run, so the profiling code must go. */
    void stopProfiling() {
        allow(false);
        for (Executable method : ownMethods()) {
            Jit.deoptimize(method, false);
        }
    }

    /** Gives plain C1 code to the methods that are reached in ways that no inline tree shows. */
    void settle() {
        if (tiered) {
            allow(true);
            compileTheRest(SIMPLE);
            allow(false);
        }
    }

    private void compileTheRest(int c1Level) {
        for (Executable method : ownMethods()) {
            if (!Jit.isCompiled(method, false)) {
                enqueue(method, c1Level);
            }
        }
    }

    private List<Executable> ownMethods() {
        List<Executable> methods = new ArrayList<>();
        for (Class<?> type : program.classes) {
            for (Executable method : Program.methodsOf(type)) {
                if (hasCode(method)) {
                    methods.add(method);
                }
            }
        }
        return methods;
    }

    void mark(List<String> forced, List<String> refused) throws ClassNotFoundException {
        for (String method : forced) {
            Jit.forceInline(program.find(method), true);
        }
        for (String method : refused) {
            Jit.dontInline(program.find(method), true);
        }
    }

    /** Returns whether the method has code of the level under study. */
    boolean compile(Executable method, String directives) {
        if (method == null || !hasCode(method)) {
            return false;
        }
        int pushed = directives.isEmpty() ? 0 : Jit.addDirectives(directives);
        allow(true);
        Jit.dontInline(root, !method.equals(root));
        if (Jit.level(method, false) == level) {
            Jit.deoptimize(method, false); // The JVM would take the old code for done.
        }
        enqueue(method, level);
        Jit.dontInline(root, true);
        allow(false);
        if (pushed > 0) {
            Jit.removeDirectives(pushed);
        }
        optimized.add(method);
        return Jit.level(method, false) == level;
    }

    void compileHarness(List<Executable> methods) {
        for (Executable method : methods) {
            compile(method, "");
        }
    }

    void deoptimize() {
        for (Executable method : optimized) {
            Jit.deoptimize(method, false);
        }
        optimized.clear();
        stopProfiling();
        startProfiling();
    }

    private static void enqueue(Executable method, int level) {
        Jit.compile(method, level);
        while (Jit.isQueued(method)) { // Even under -Xbatch, the wait for Graal can time out.
            Thread.yield();
        }
    }

    static void allow(boolean compiling) { Jit.setFlag("UseCompiler", Boolean.toString(compiling)); }

    private static boolean hasCode(Executable method) {
        return (method.getModifiers() & (Modifier.ABSTRACT | Modifier.NATIVE)) == 0;
    }
}
