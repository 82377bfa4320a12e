package coldcall.javac;

import coldcall.support.Message;
import com.sun.source.util.JavacTask;
import java.io.Writer;
import java.lang.reflect.Constructor;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import java.util.Collections;
import java.util.List;
import javax.tools.DiagnosticListener;
import javax.tools.JavaFileManager;

/**
 * Runs tasks in a reused javac context, as jshell does, so that the JDK's classes are read once
 * and not for each program. The pool is internal to javac and absent from JDK 8, hence the reflection.
 */
final class TaskPool {
    private static final String POOL = "com.sun.tools.javac.api.JavacTaskPool";
    /** One context for each list of options in use. */
    private static final int CONTEXTS = 4;
    /** A context's caches keep the trees of each program, so the contexts are dropped after this many. */
    private static final int TASKS_PER_POOL = 100;

    private final Constructor<?> newPool;
    private final Method getTask;
    private final Object worker;
    /** What the worker does with the next task. */
    private Job job;
    private Object pool;
    private int tasks;

    private TaskPool() throws ReflectiveOperationException {
        Class<?> poolType = Class.forName(POOL);
        Class<?> workerType = Class.forName(POOL + "$Worker");
        newPool = poolType.getConstructor(int.class);
        pool = newPool.newInstance(CONTEXTS);
        getTask = poolType.getMethod("getTask", Writer.class, JavaFileManager.class, DiagnosticListener.class,
                Iterable.class, Iterable.class, Iterable.class, workerType);
        SymbolEraser eraser = new SymbolEraser();
        InvocationHandler call = (proxy, method, arguments) -> {
            JavacTask task = (JavacTask) arguments[0];
            Object context = eraser.contextOf(task);
            Message reply = job.run(task);
            eraser.eraseProgram(context);
            return reply;
        };
        worker = Proxy.newProxyInstance(workerType.getClassLoader(), new Class<?>[] {workerType}, call);
    }

    /** Returns null where javac has no pool. */
    static TaskPool open() {
        try {
            return new TaskPool();
        } catch (ReflectiveOperationException | RuntimeException absent) {
            return null;
        }
    }

    /** Returns the job's reply. The file manager must be the same in every call. */
    Message run(Writer log, JavaFileManager files, Complaints complaints, List<String> options, Source source, Job job) {
        this.job = job;
        try {
            if (++tasks % TASKS_PER_POOL == 0) {
                pool = newPool.newInstance(CONTEXTS);
            }
            return (Message) getTask.invoke(pool, log, files, complaints, options, null, Collections.singleton(source), worker);
        } catch (ReflectiveOperationException e) {
            throw new IllegalStateException(e);
        }
    }
}
