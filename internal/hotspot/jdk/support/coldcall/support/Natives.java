package coldcall.support;

import java.lang.reflect.Executable;

/**
 * The WhiteBox natives of every release. A JVM binds those that it knows, by name and signature,
 * and a call of any other throws UnsatisfiedLinkError.
 */
public abstract class Natives {
    native boolean enqueueMethodForCompilation0(Executable method, int level, int bci);
    native boolean enqueueInitializerForCompilation0(Class<?> type, int level);
    native int getMethodCompilationLevel0(Executable method, boolean osr);
    native boolean isMethodCompilable0(Executable method, int level, boolean osr);
    native boolean isMethodQueuedForCompilation0(Executable method);
    native void makeMethodNotCompilable0(Executable method, int level, boolean osr);
    native int deoptimizeMethod0(Executable method, boolean osr);
    native boolean testSetForceInlineMethod0(Executable method, boolean value);
    native boolean testSetDontInlineMethod0(Executable method, boolean value);
    native void clearMethodState0(Executable method);
    native int getMethodEntryBci0(Executable method);
    native Object[] getNMethod0(Executable method, boolean osr);
    native void markMethodProfiled(Executable method);
    native int deoptimizeFrames(boolean makeNotEntrant);
    native void deoptimizeAll();
    native int addCompilerDirective(String json);
    native void removeCompilerDirective(int count);
    native void lockCompilation();
    native void unlockCompilation();
    native void fullGC();

    // The names on JDK 8.
    native boolean enqueueMethodForCompilation(Executable method, int level, int bci);
    native int getMethodCompilationLevel(Executable method, boolean osr);
    native boolean isMethodCompilable(Executable method, int level, boolean osr);
    native boolean isMethodQueuedForCompilation(Executable method);
    native void makeMethodNotCompilable(Executable method, int level, boolean osr);
    native int deoptimizeMethod(Executable method, boolean osr);
    native boolean testSetForceInlineMethod(Executable method, boolean value);
    native boolean testSetDontInlineMethod(Executable method, boolean value);
    native void clearMethodState(Executable method);
    native int getMethodEntryBci(Executable method);
    native Object[] getNMethod(Executable method, boolean osr);

    // A getter returns null unless the flag exists and has its type.
    native Boolean getBooleanVMFlag(String name);
    native Long getIntVMFlag(String name);
    native Long getUintVMFlag(String name);
    native Long getIntxVMFlag(String name);
    native Long getUintxVMFlag(String name);
    native Long getUint64VMFlag(String name);
    native Long getSizeTVMFlag(String name);
    native Double getDoubleVMFlag(String name);
    native String getStringVMFlag(String name);
    native void setBooleanVMFlag(String name, boolean value);
    native void setIntVMFlag(String name, long value);
    native void setUintVMFlag(String name, long value);
    native void setIntxVMFlag(String name, long value);
    native void setUintxVMFlag(String name, long value);
    native void setUint64VMFlag(String name, long value);
    native void setSizeTVMFlag(String name, long value);
    native void setDoubleVMFlag(String name, double value);
    native void setStringVMFlag(String name, String value);
}
