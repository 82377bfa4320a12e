package coldcall.worker;

import coldcall.support.Jit;
import java.lang.reflect.Executable;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.List;

/**
 * Decides what an experiment compiles, and when. With UseCompiler off, the JVM goes on profiling and running
 * compiled code, but starts no compilation.
 */
final class Tiers {
    private static final int SIMPLE = 1;
    private static final int PROFILING = 3;

    private final List<Class<?>> classes;
    private final Executable root;
    private final int level;
    private final boolean tiered;
    private final List<Executable> optimized = new ArrayList<>();

    Tiers(List<Class<?>> classes, Order order, boolean tiered) throws ClassNotFoundException {
        this.classes = classes;
        this.root = order.find();
        this.level = order.level;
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
                Order.compile(method, c1Level, Jit.METHOD_ENTRY, "");
            }
        }
    }

    private List<Executable> ownMethods() {
        List<Executable> methods = new ArrayList<>();
        for (Class<?> type : classes) {
            for (Executable method : Members.of(type)) {
                if (hasCode(method)) {
                    methods.add(method);
                }
            }
        }
        return methods;
    }

    boolean compile(Order order) throws ClassNotFoundException { return compile(order.find(), order.directive); }

    /** Returns whether the method has code of the level under study. */
    private boolean compile(Executable method, String directive) {
        if (method == null || !hasCode(method)) {
            return false;
        }
        allow(true);
        Jit.dontInline(root, !method.equals(root));
        if (Jit.level(method, false) == level) {
            Jit.deoptimize(method, false); // The JVM would take the old code for done.
        }
        Order.compile(method, level, Jit.METHOD_ENTRY, directive);
        Jit.dontInline(root, true);
        allow(false);
        optimized.add(method);
        return Jit.level(method, false) == level;
    }

    /** A JVM would compile them again. The root's loss is what an experiment reports. */
    void compileLostCallees() {
        for (Executable method : new ArrayList<>(optimized)) {
            if (!method.equals(root) && Jit.level(method, false) != level) {
                compile(method, "");
            }
        }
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

    static void allow(boolean compiling) { Jit.setFlag("UseCompiler", Boolean.toString(compiling)); }

    private static boolean hasCode(Executable method) {
        return (method.getModifiers() & (Modifier.ABSTRACT | Modifier.NATIVE)) == 0;
    }
}
