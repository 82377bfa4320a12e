package coldcall.javac;

import coldcall.support.Message;
import com.sun.source.tree.CompilationUnitTree;
import com.sun.source.util.JavacTask;
import com.sun.source.util.Trees;
import java.io.IOException;
import java.io.StringWriter;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import javax.tools.JavaCompiler;
import javax.tools.ToolProvider;

/** Compiles and parses source files in memory. */
final class Javac {
    private final JavaCompiler compiler = ToolProvider.getSystemJavaCompiler();
    /** Serves every program that has no class path, and keeps the JDK's index open. */
    private final MemoryOutput shared = new MemoryOutput(compiler, Collections.<String>emptyList());
    private final TaskPool pool = TaskPool.open();

    Javac() throws IOException { }

    /** Replies with the name and the bytes of each class. */
    Message compile(Source source, List<String> options, List<String> classPath) throws IOException {
        if (!classPath.isEmpty()) {
            try (MemoryOutput files = new MemoryOutput(compiler, classPath)) {
                return compile(source, options, files, null);
            }
        }
        return compile(source, options, shared, pool);
    }

    private Message compile(Source source, List<String> options, MemoryOutput files, TaskPool tasks) {
        files.classes.clear();
        Complaints complaints = new Complaints();
        StringWriter log = new StringWriter();
        boolean compiled = tasks != null
                ? tasks.compile(log, files, complaints, options, source)
                : compiler.getTask(log, files, complaints, options, null, Collections.singleton(source)).call();
        if (complaints.first != null) {
            return complaints.first;
        }
        if (!compiled) {
            return new Message().add("failed").add(log.toString());
        }
        Message reply = new Message().add("ok");
        for (Map.Entry<String, byte[]> entry : files.classes.entrySet()) {
            reply.add(entry.getKey()).add(entry.getValue());
        }
        return reply;
    }

    /** Replies with the fields that SpanWriter gives to each node. */
    Message spans(Source source) throws IOException {
        Complaints complaints = new Complaints();
        // The parser would otherwise merge the literals of "a" + "b" into one node.
        List<String> options = Collections.singletonList("-XDallowStringFolding=false");
        JavacTask task = (JavacTask) compiler.getTask(new StringWriter(), shared, complaints, options, null, Collections.singleton(source));
        Message reply = new Message().add("ok");
        for (CompilationUnitTree unit : task.parse()) {
            new SpanWriter(unit, Trees.instance(task).getSourcePositions(), reply).write();
        }
        return complaints.first != null ? complaints.first : reply;
    }
}
