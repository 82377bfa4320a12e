package coldcall.javac;

import java.io.ByteArrayOutputStream;
import java.io.File;
import java.io.IOException;
import java.io.OutputStream;
import java.net.URI;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import javax.tools.FileObject;
import javax.tools.ForwardingJavaFileManager;
import javax.tools.JavaCompiler;
import javax.tools.JavaFileObject;
import javax.tools.SimpleJavaFileObject;
import javax.tools.StandardJavaFileManager;
import javax.tools.StandardLocation;

/** A file manager that keeps the classes that javac writes. */
final class MemoryOutput extends ForwardingJavaFileManager<StandardJavaFileManager> {
    private static final URI CLASS_URI = URI.create("memory:/output.class");

    /** In the order in which javac wrote them. */
    final Map<String, byte[]> classes = new LinkedHashMap<>();

    MemoryOutput(JavaCompiler compiler, List<String> classPath) throws IOException {
        super(compiler.getStandardFileManager(null, null, null));
        List<File> entries = new ArrayList<>();
        for (String entry : classPath) {
            entries.add(new File(entry));
        }
        fileManager.setLocation(StandardLocation.CLASS_PATH, entries);
        fileManager.setLocation(StandardLocation.SOURCE_PATH, Collections.<File>emptyList());
    }

    @Override
    public JavaFileObject getJavaFileForOutput(Location location, String name, JavaFileObject.Kind kind, FileObject sibling) {
        return new SimpleJavaFileObject(CLASS_URI, kind) {
            @Override
            public OutputStream openOutputStream() {
                return new ByteArrayOutputStream() {
                    @Override
                    public void close() { classes.put(name, toByteArray()); }
                };
            }
        };
    }
}
