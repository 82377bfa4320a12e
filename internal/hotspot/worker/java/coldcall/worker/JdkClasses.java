package coldcall.worker;

import coldcall.support.Message;
import java.io.IOException;
import java.net.URI;
import java.nio.file.DirectoryStream;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;

/** Serves the class files of this JVM's JDK, from its jrt: file system. It needs JDK 9 or later. */
final class JdkClasses {
    private static final FileSystem JRT = FileSystems.getFileSystem(URI.create("jrt:/"));

    private JdkClasses() { }

    static Reply listModules(Message results) throws IOException {
        try (Stream<Path> modules = Files.list(JRT.getPath("/modules"))) {
            modules.forEach(module -> results.add(module.getFileName().toString()));
        }
        return Reply.DONE;
    }

    static Reply listClasses(String module, Message results) throws IOException {
        Path root = JRT.getPath("/modules", module);
        try (Stream<Path> files = Files.walk(root)) {
            files.map(file -> root.relativize(file).toString()).filter(name -> name.endsWith(".class")).forEach(results::add);
        }
        return Reply.DONE;
    }

    /** Adds nothing if the JDK has no such file. A user's jar may hold any name. */
    static Reply read(String file, Message results) throws IOException {
        int slash = file.lastIndexOf('/');
        if (slash <= 0 || file.indexOf('\0') >= 0 || file.indexOf('\\') >= 0) {
            return Reply.DONE;
        }
        Path holders = JRT.getPath("/packages", file.substring(0, slash).replace('/', '.'));
        if (!Files.isDirectory(holders)) {
            return Reply.DONE;
        }
        try (DirectoryStream<Path> modules = Files.newDirectoryStream(holders)) {
            for (Path module : modules) {
                Path path = JRT.getPath("/modules", module.getFileName().toString(), file);
                if (Files.isRegularFile(path)) {
                    results.add(Files.readAllBytes(path));
                    break;
                }
            }
        }
        return Reply.DONE;
    }
}
