package coldcall.support;

import java.lang.reflect.Executable;

/**
 * Steers the JIT compilers, the same way on every release. What JDK 8 lacks (directives,
 * deoptimizeFrames, the compilation lock) throws UnsatisfiedLinkError there.
 */
public final class Jit {
    /** The bci of a compilation that is not for on-stack replacement. */
    public static final int METHOD_ENTRY = -1;

    private static final Natives VM = bind();
    private static final boolean OLD_NAMES = hasOldNames();
    private static final VmFlags FLAGS = new VmFlags(VM);

    private Jit() { }

    private static Natives bind() {
        try {
            return new jdk.test.whitebox.WhiteBox();
        } catch (UnsatisfiedLinkError older) {
            return new sun.hotspot.WhiteBox();
        }
    }

    private static boolean hasOldNames() {
        try {
            VM.isMethodQueuedForCompilation0(Object.class.getConstructors()[0]);
            return false;
        } catch (UnsatisfiedLinkError older) {
            return true;
        }
    }

    public static boolean compile(Executable method, int level) { return compile(method, level, METHOD_ENTRY); }

    /** Asks for a compilation, and under -Xbatch waits for it. Only level tells if it made code. */
    public static boolean compile(Executable method, int level, int bci) {
        try {
            return VM.enqueueMethodForCompilation0(method, level, bci);
        } catch (UnsatisfiedLinkError early8) {
            return VM.enqueueMethodForCompilation(method, level, bci);
        }
    }

    public static boolean compileInitializer(Class<?> type, int level) {
        return VM.enqueueInitializerForCompilation0(type, level);
    }

    /** Returns the tier of the method's code, or 0 if it has none. */
    public static int level(Executable method, boolean osr) {
        return OLD_NAMES ? VM.getMethodCompilationLevel(method, osr) : VM.getMethodCompilationLevel0(method, osr);
    }

    public static boolean isCompiled(Executable method, boolean osr) { return level(method, osr) > 0; }

    public static boolean isCompilable(Executable method, int level, boolean osr) {
        return OLD_NAMES ? VM.isMethodCompilable(method, level, osr) : VM.isMethodCompilable0(method, level, osr);
    }

    public static boolean isQueued(Executable method) {
        return OLD_NAMES ? VM.isMethodQueuedForCompilation(method) : VM.isMethodQueuedForCompilation0(method);
    }

    public static void makeNotCompilable(Executable method, int level, boolean osr) {
        if (OLD_NAMES) {
            VM.makeMethodNotCompilable(method, level, osr);
        } else {
            VM.makeMethodNotCompilable0(method, level, osr);
        }
    }

    /** Throws the method's code away, and that of the methods that inlined it. */
    public static int deoptimize(Executable method, boolean osr) {
        return OLD_NAMES ? VM.deoptimizeMethod(method, osr) : VM.deoptimizeMethod0(method, osr);
    }

    public static void deoptimizeAll() { VM.deoptimizeAll(); }

    /** Deoptimizes the compiled frames of all threads, and returns their count. */
    public static int deoptimizeFrames(boolean makeNotEntrant) { return VM.deoptimizeFrames(makeNotEntrant); }

    /** Acts as the ForceInline annotation does, and returns the old value. */
    public static boolean forceInline(Executable method, boolean value) {
        return OLD_NAMES ? VM.testSetForceInlineMethod(method, value) : VM.testSetForceInlineMethod0(method, value);
    }

    /** Acts as the DontInline annotation does, and returns the old value. */
    public static boolean dontInline(Executable method, boolean value) {
        return OLD_NAMES ? VM.testSetDontInlineMethod(method, value) : VM.testSetDontInlineMethod0(method, value);
    }

    /** Pushes compiler directives, and returns how many the JVM took. */
    public static int addDirectives(String json) { return VM.addCompilerDirective(json); }

    public static void removeDirectives(int count) { VM.removeCompilerDirective(count); }

    /** Clears the method's counters, its profile and its marks of not being compilable. */
    public static void clearState(Executable method) {
        if (OLD_NAMES) {
            VM.clearMethodState(method);
        } else {
            VM.clearMethodState0(method);
        }
    }

    /** Gives the method an empty profile that counts as mature. Returns false if the JVM cannot. */
    public static boolean markProfiled(Executable method) {
        try {
            VM.markMethodProfiled(method);
            return true;
        } catch (UnsatisfiedLinkError absent) {
            return false;
        }
    }

    /** Returns the bci at which the method's on-stack replacement code is entered. */
    public static int entryBci(Executable method) {
        return OLD_NAMES ? VM.getMethodEntryBci(method) : VM.getMethodEntryBci0(method);
    }

    /** Returns the bytes of the method's machine instructions, or 0 if it has no code. */
    public static int codeSize(Executable method, boolean osr) {
        Object[] code = OLD_NAMES ? VM.getNMethod(method, osr) : VM.getNMethod0(method, osr);
        for (int i = 0; code != null && i < code.length; i++) {
            if (code[i] instanceof byte[]) {
                return ((byte[]) code[i]).length;
            }
        }
        return 0;
    }

    public static void lockCompilation() { VM.lockCompilation(); }

    public static void unlockCompilation() { VM.unlockCompilation(); }

    public static void fullGC() { VM.fullGC(); }

    /** Returns a -XX flag's value, or null if there is no such flag or it is an empty string flag. */
    public static String getFlag(String name) { return FLAGS.get(name); }

    /** Sets a -XX flag of any type, and returns whether it now has the value. */
    public static boolean setFlag(String name, String value) { return FLAGS.set(name, value); }
}
