package coldcall.javac;

import com.sun.source.util.JavacTask;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.List;

/**
 * Removes a program's classes from a reused javac context. The pool itself forgets only top-level
 * ones: a nested class would lend its supertypes to the next program's class of that name.
 */
final class SymbolEraser {
    // All is looked up at once, so that a javac with other internals gets no pool.
    private final Class<?> table = internal("code.Symtab");
    private final Method getContext = internal("api.BasicJavacTask").getMethod("getContext");
    private final Method tableOf = table.getMethod("instance", internal("util.Context"));
    private final Method getAllClasses = table.getMethod("getAllClasses");
    private final Method removeClass = table.getMethod("removeClass", internal("code.Symbol$ModuleSymbol"), internal("util.Name"));
    private final Field unnamedModule = table.getField("unnamedModule");
    private final Field flatName = internal("code.Symbol$ClassSymbol").getField("flatname");

    SymbolEraser() throws ReflectiveOperationException { }

    private static Class<?> internal(String name) throws ClassNotFoundException {
        return Class.forName("com.sun.tools.javac." + name);
    }

    /** Must be called before the task runs, since a task then drops its context. */
    Object contextOf(JavacTask task) throws ReflectiveOperationException { return getContext.invoke(task); }

    void eraseProgram(Object context) throws ReflectiveOperationException {
        Object symbols = tableOf.invoke(null, context);
        List<Object> names = new ArrayList<>();
        for (Object symbol : (Iterable<?>) getAllClasses.invoke(symbols)) {
            names.add(flatName.get(symbol));
        }
        Object programsModule = unnamedModule.get(symbols);
        for (Object name : names) {
            removeClass.invoke(symbols, programsModule, name);
        }
    }
}
