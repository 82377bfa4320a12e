package coldcall.javac;

import coldcall.support.Message;
import com.sun.source.util.JavacTask;
import com.sun.source.util.Trees;
import java.io.IOException;
import java.io.StringWriter;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import javax.tools.JavaCompiler;
import javax.tools.ToolProvider;

/** Compiles, attributes and parses source files in memory. */
final class Javac {
    private final JavaCompiler compiler = ToolProvider.getSystemJavaCompiler();
    /** Serves every program that has no class path, and keeps the JDK's index open. */
    private final MemoryOutput shared = new MemoryOutput(compiler, Collections.<String>emptyList());
    private final TaskPool pool = TaskPool.open();

    Javac() throws IOException { }

    /** Replies with the name and the bytes of each class. */
    Message compile(Source source, List<String> options, List<String> classPath) throws IOException {
        return run(source, options, classPath, new Complaints(), files -> task -> {
            files.classes.clear();
            if (!task.call()) {
                return null;
            }
            Message reply = new Message().add("ok");
            for (Map.Entry<String, byte[]> entry : files.classes.entrySet()) {
                reply.add(entry.getKey()).add(entry.getValue());
            }
            return reply;
        });
    }

    /** Replies with the syntax and the meaning of each node. */
    Message attribute(Source source, List<String> options, List<String> classPath) throws IOException {
        Complaints complaints = new Complaints();
        return run(source, options, classPath, complaints, files -> task -> {
            SpanWriter writer = parse(task);
            if (complaints.first == null) {
                task.analyze();
            }
            return complaints.first == null ? writer.attributed(task) : null;
        });
    }

    /** Replies with the syntax of each node. */
    Message spans(Source source) throws IOException {
        Complaints complaints = new Complaints();
        // The parser would otherwise merge the literals of "a" + "b" into one node.
        List<String> options = Collections.singletonList("-XDallowStringFolding=false");
        JavacTask task = (JavacTask) compiler.getTask(new StringWriter(), shared, complaints, options, null, Collections.singleton(source));
        SpanWriter writer = parse(task);
        return complaints.first != null ? complaints.first : writer.parsed();
    }

    private static SpanWriter parse(JavacTask task) throws IOException {
        return new SpanWriter(task.parse().iterator().next(), Trees.instance(task).getSourcePositions());
    }

    private Message run(Source source, List<String> options, List<String> classPath, Complaints complaints,
            Function<MemoryOutput, Job> jobOn) throws IOException {
        StringWriter log = new StringWriter();
        Message reply;
        try (MemoryOutput own = classPath.isEmpty() ? null : new MemoryOutput(compiler, classPath)) {
            MemoryOutput files = own != null ? own : shared;
            Job job = jobOn.apply(files);
            reply = own == null && pool != null
                    ? pool.run(log, files, complaints, options, source, job)
                    : job.run((JavacTask) compiler.getTask(log, files, complaints, options, null, Collections.singleton(source)));
        }
        if (complaints.first != null) {
            return complaints.first;
        }
        return reply != null ? reply : new Message().add("failed").add(log.toString());
    }
}
