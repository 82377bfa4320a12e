package coldcall.worker;

import java.lang.reflect.Field;
import java.lang.reflect.Method;

/** Tells whether a class is initialized. No JVM would compile a method of one that is not. */
final class Initialization {
    private final Object unsafe;
    private final Method shouldBeInitialized;

    Initialization() throws ReflectiveOperationException {
        Class<?> type;
        Object instance;
        try {
            type = Class.forName("jdk.internal.misc.Unsafe");
            instance = type.getMethod("getUnsafe").invoke(null);
        } catch (ClassNotFoundException jdk8) {
            type = Class.forName("sun.misc.Unsafe");
            Field field = type.getDeclaredField("theUnsafe");
            field.setAccessible(true);
            instance = field.get(null);
        }
        unsafe = instance;
        shouldBeInitialized = type.getMethod("shouldBeInitialized", Class.class);
    }

    /** Returns the class if it is initialized, or else null. It loads none, where the loader can tell. */
    Class<?> initializedClass(ClassLoader loader, String name) throws ReflectiveOperationException {
        if (loader instanceof ProgramLoader && !((ProgramLoader) loader).hasLoaded(name)) {
            return null;
        }
        Class<?> type = Class.forName(name, false, loader);
        return (Boolean) shouldBeInitialized.invoke(unsafe, type) ? null : type;
    }
}
