package coldcall.worker;

import java.lang.reflect.Constructor;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.List;

/** One load of a program, and the calls that can be made of it. */
final class Program {
    private static final String DRIVER = "run";

    final ClassLoader loader;
    private final String mainName;
    private final List<String> arguments;
    private final Console console;
    /** The main class once it is initialized. */
    private Class<?> mainClass;
    /** What the main class's initializer threw, which takes the place of running main. */
    private Throwable mainFailure;

    Program(ClassLoader loader, String mainName, List<String> arguments, Console console) {
        this.loader = loader;
        this.mainName = mainName;
        this.arguments = arguments;
        this.console = console;
    }

    /** Returns null if the main class could not be initialized. */
    Class<?> mainClass() { return mainClass; }

    /** Initializes classes in order. One that fails stays unusable, as it would in any run. */
    Reply initialize(List<String> names) throws ClassNotFoundException {
        for (String name : names) {
            boolean isMain = name.equals(mainName);
            try {
                Class<?> type = Class.forName(name, true, loader);
                mainClass = isMain ? type : mainClass;
            } catch (Error thrown) {
                if (isExhaustion(thrown)) {
                    return Reply.EXHAUSTED;
                }
                mainFailure = isMain ? thrown : mainFailure;
            }
        }
        return Reply.DONE;
    }

    Reply warmUp(int calls) throws IllegalAccessException {
        Method driver = mainClass == null ? null : declared(mainClass, DRIVER, int.class);
        if (driver == null || !Modifier.isStatic(driver.getModifiers())) {
            return Reply.DONE;
        }
        console.renew(true);
        try {
            for (int n = 0; n < calls; n++) {
                try {
                    driver.invoke(null, n);
                } catch (InvocationTargetException e) {
                    if (isExhaustion(e.getCause())) {
                        return Reply.EXHAUSTED;
                    }
                }
            }
            return Reply.DONE;
        } finally {
            console.renew(false);
        }
    }

    /** Runs main in silence. */
    Reply rehearse() {
        console.renew(true);
        Throwable thrown = callMain();
        console.renew(false);
        return isExhaustion(thrown) ? Reply.EXHAUSTED : Reply.DONE;
    }

    /** Runs main, and reports what it throws on standard error as the launcher does. */
    Reply runMain() {
        Throwable thrown = callMain();
        if (thrown == null) {
            return Reply.DONE;
        }
        if (isExhaustion(thrown)) {
            return Reply.EXHAUSTED;
        }
        Thread self = Thread.currentThread();
        try {
            self.getUncaughtExceptionHandler().uncaughtException(self, thrown);
        } catch (RuntimeException | Error droppedByTheJvmToo) {
            return Reply.THREW;
        }
        return Reply.THREW;
    }

    /** Returns what main threw, or null. */
    private Throwable callMain() {
        if (mainFailure != null) {
            return mainFailure;
        }
        Method main = findMain();
        Object[] parameters = main.getParameterCount() == 0 ? new Object[0] : new Object[] {arguments.toArray(new String[0])};
        try {
            main.invoke(Modifier.isStatic(main.getModifiers()) ? null : newMainObject(), parameters);
            return null;
        } catch (InvocationTargetException e) {
            return e.getCause();
        } catch (ReflectiveOperationException e) {
            throw new IllegalStateException("main cannot be called: " + e);
        }
    }

    private Object newMainObject() throws ReflectiveOperationException {
        Constructor<?> constructor = mainClass.getDeclaredConstructor();
        constructor.setAccessible(true);
        return constructor.newInstance();
    }

    /** Newer launchers also take an instance method, and one with no parameter. */
    private Method findMain() {
        Method main = inheritedMain(String[].class);
        return main != null ? main : inheritedMain();
    }

    private Method inheritedMain(Class<?>... parameters) {
        for (Class<?> type = mainClass; type != null; type = type.getSuperclass()) {
            Method main = declared(type, "main", parameters);
            if (main != null && main.getReturnType() == void.class && !Modifier.isPrivate(main.getModifiers())) {
                return main;
            }
        }
        return null;
    }

    private static Method declared(Class<?> type, String name, Class<?>... parameters) {
        try {
            Method method = type.getDeclaredMethod(name, parameters);
            method.setAccessible(true);
            return method;
        } catch (NoSuchMethodException absent) {
            return null;
        }
    }

    private static boolean isExhaustion(Throwable thrown) {
        // Linkage wraps whatever interrupts it.
        Throwable cause = thrown instanceof LinkageError || thrown instanceof InternalError ? thrown.getCause() : thrown;
        return cause instanceof StackOverflowError || cause instanceof OutOfMemoryError;
    }
}
