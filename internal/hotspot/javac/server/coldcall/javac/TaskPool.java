package coldcall.javac;

import com.sun.source.util.JavacTask;
import java.io.Writer;
import java.lang.reflect.Field;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import javax.tools.DiagnosticListener;
import javax.tools.JavaFileManager;

/**
 * Runs tasks in a reused javac context, as jshell does, so that the JDK's classes are read once
 * and not for each program. The pool is internal to javac and absent from JDK 8, hence the reflection.
 */
final class TaskPool {
    private static final String JAVAC = "com.sun.tools.javac.";
    private static final String POOL = JAVAC + "api.JavacTaskPool";
    /** One context for each list of options in use. */
    private static final int CONTEXTS = 2;

    private final Object pool;
    private final Method getTask;
    private final Object worker;

    private TaskPool() throws ReflectiveOperationException {
        Class<?> poolType = Class.forName(POOL);
        Class<?> workerType = Class.forName(POOL + "$Worker");
        pool = poolType.getConstructor(int.class).newInstance(CONTEXTS);
        getTask = poolType.getMethod("getTask", Writer.class, JavaFileManager.class, DiagnosticListener.class,
                Iterable.class, Iterable.class, Iterable.class, workerType);
        InvocationHandler call = (proxy, method, arguments) -> {
            JavacTask task = (JavacTask) arguments[0];
            Object context = task.getClass().getMethod("getContext").invoke(task);
            Boolean compiled = task.call();
            forgetProgram(context);
            return compiled;
        };
        worker = Proxy.newProxyInstance(workerType.getClassLoader(), new Class<?>[] {workerType}, call);
    }

    /**
     * The pool itself forgets only top-level classes. A nested one would keep its supertypes
     * and lend them to the next program's class of that name.
     */
    private static void forgetProgram(Object context) throws ReflectiveOperationException {
        Class<?> tableType = Class.forName(JAVAC + "code.Symtab");
        Object table = tableType.getMethod("instance", Class.forName(JAVAC + "util.Context")).invoke(null, context);
        Object unnamed = tableType.getField("unnamedModule").get(table);
        Method remove = tableType.getMethod("removeClass", Class.forName(JAVAC + "code.Symbol$ModuleSymbol"), Class.forName(JAVAC + "util.Name"));
        Field flatName = Class.forName(JAVAC + "code.Symbol$ClassSymbol").getField("flatname");
        List<Object> names = new ArrayList<>();
        for (Object symbol : (Iterable<?>) tableType.getMethod("getAllClasses").invoke(table)) {
            names.add(flatName.get(symbol));
        }
        for (Object name : names) {
            remove.invoke(table, unnamed, name);
        }
    }

    /** Returns null where javac has no pool. */
    static TaskPool open() {
        try {
            return new TaskPool();
        } catch (ReflectiveOperationException | RuntimeException absent) {
            return null;
        }
    }

    /** Returns whether the source compiled. The file manager must be the same in every call. */
    boolean compile(Writer log, JavaFileManager files, Complaints complaints, List<String> options, Source source) {
        try {
            return (Boolean) getTask.invoke(pool, log, files, complaints, options, null, Collections.singleton(source), worker);
        } catch (ReflectiveOperationException e) {
            throw new IllegalStateException(e);
        }
    }
}
