package jdk.test.whitebox;

import java.lang.reflect.Executable;

/**
 * The few WhiteBox natives that the driver needs. This class must be on the boot class path. The
 * JVM warns of each native that it knows and this class lacks.
 */
public class WhiteBox {
    private static final boolean JDK_8 = System.getProperty("java.version").startsWith("1.");

    public static WhiteBox get() throws ClassNotFoundException {
        try {
            registerNatives();
        } catch (UnsatisfiedLinkError before17) {
            Class.forName("sun.hotspot.WhiteBox");
        }
        return new WhiteBox();
    }

    public void compile(Executable m, int level, int bci) {
        try {
            enqueueMethodForCompilation0(m, level, bci);
        } catch (UnsatisfiedLinkError early8) {
            enqueueMethodForCompilation(m, level, bci);
        }
        while (JDK_8 ? isMethodQueuedForCompilation(m) : isMethodQueuedForCompilation0(m)) {
            Thread.yield();
        }
    }

    public int level(Executable m, boolean osr) {
        return JDK_8 ? getMethodCompilationLevel(m, osr) : getMethodCompilationLevel0(m, osr);
    }

    public int deoptimize(Executable m, boolean osr) { return JDK_8 ? deoptimizeMethod(m, osr) : deoptimizeMethod0(m, osr); }

    public boolean forceInline(Executable m, boolean value) {
        return JDK_8 ? testSetForceInlineMethod(m, value) : testSetForceInlineMethod0(m, value);
    }

    public boolean dontInline(Executable m, boolean value) {
        return JDK_8 ? testSetDontInlineMethod(m, value) : testSetDontInlineMethod0(m, value);
    }

    public void markProfiled(Executable m) {
        try {
            markMethodProfiled(m);
        } catch (UnsatisfiedLinkError notInThisRelease) {
            return;
        }
    }

    public int addDirective(String json) { return JDK_8 ? 0 : addCompilerDirective(json); }

    public void deoptimizeStack() {
        if (JDK_8) {
            deoptimizeAll();
        } else {
            deoptimizeFrames(false);
        }
    }

    private static native void registerNatives();
    public native void removeCompilerDirective(int count);
    public native boolean enqueueInitializerForCompilation0(Class<?> type, int level);
    private native void markMethodProfiled(Executable m);
    private native int addCompilerDirective(String json);
    private native int deoptimizeFrames(boolean makeNotEntrant);
    private native boolean enqueueMethodForCompilation0(Executable m, int level, int bci);
    private native boolean isMethodQueuedForCompilation0(Executable m);
    private native int getMethodCompilationLevel0(Executable m, boolean osr);
    private native int deoptimizeMethod0(Executable m, boolean osr);
    private native boolean testSetForceInlineMethod0(Executable m, boolean value);
    private native boolean testSetDontInlineMethod0(Executable m, boolean value);

    // The names on JDK 8.
    private native void deoptimizeAll();
    private native boolean enqueueMethodForCompilation(Executable m, int level, int bci);
    private native boolean isMethodQueuedForCompilation(Executable m);
    private native int getMethodCompilationLevel(Executable m, boolean osr);
    private native int deoptimizeMethod(Executable m, boolean osr);
    private native boolean testSetForceInlineMethod(Executable m, boolean value);
    private native boolean testSetDontInlineMethod(Executable m, boolean value);
}
