package coldcall.worker;

import java.io.ByteArrayOutputStream;
import java.io.File;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.RandomAccessFile;
import java.net.URL;
import java.net.URLClassLoader;
import java.net.URLDecoder;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.StandardCopyOption;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.jar.JarFile;
import java.util.zip.ZipEntry;

/**
 * Loads a library from folders, jars and what jars hold (outer.jar!/inner). It checks no signature
 * and no seal, and can leave static initializers out.
 */
final class LibraryLoader extends URLClassLoader {
    private static final String NEST = "!/";

    private final boolean noInit;
    private final Set<String> muted;
    private final Map<String, JarFile> jars = new HashMap<>();
    private final Map<String, File> files = new HashMap<>();

    LibraryLoader(boolean noInit, List<String> muted, List<String> entries) throws IOException {
        // This parent finds all of the JDK, and nothing of the class path that the JVM started with.
        super(new URL[0], ClassLoader.getSystemClassLoader().getParent());
        this.noInit = noInit;
        this.muted = new HashSet<>(muted);
        for (String entry : entries) {
            addURL(locate(entry));
        }
    }

    private URL locate(String entry) throws IOException {
        int nest = entry.lastIndexOf(NEST);
        if (nest >= 0 && entry.endsWith("/") && !new File(entry).exists()) {
            return new URL("jar:" + fileOf(entry.substring(0, nest)).toURI() + entry.substring(nest));
        }
        return fileOf(entry).toURI().toURL();
    }

    /** Copies an archive that lies in another, or that the JDK cannot read behind its launch script. */
    private File fileOf(String entry) throws IOException {
        File file = files.getOrDefault(entry, new File(entry));
        int nest = entry.lastIndexOf(NEST);
        if (nest >= 0 && !file.exists()) {
            file = copyOf(open(fileOf(entry.substring(0, nest)), entry.substring(nest + NEST.length())));
        }
        long script = file.isFile() ? zip64Start(file) : 0;
        if (script > 0) {
            FileInputStream in = new FileInputStream(file);
            in.getChannel().position(script);
            file = copyOf(in);
        }
        files.put(entry, file);
        return file;
    }

    private static File copyOf(InputStream source) throws IOException {
        File copy = File.createTempFile("nested", ".jar");
        copy.deleteOnExit();
        try (InputStream in = source) {
            Files.copy(in, copy.toPath(), StandardCopyOption.REPLACE_EXISTING);
        }
        return copy;
    }

    /** The distance from where the locator says that the zip64 end record is to where it is, or 0. */
    private static long zip64Start(File file) throws IOException {
        byte[] tail = new byte[(int) Math.min(file.length(), (1 << 16) + 100)];
        try (RandomAccessFile in = new RandomAccessFile(file, "r")) {
            in.seek(in.length() - tail.length);
            in.readFully(tail);
        }
        String text = new String(tail, "ISO-8859-1");
        int locator = text.lastIndexOf("PK\5\6") - 20, record = locator - 56;
        if (!text.startsWith("PK\6\6", record)) {
            return 0;
        }
        return file.length() - tail.length + record - Long.reverseBytes(ByteBuffer.wrap(tail).getLong(locator + 8));
    }

    @Override
    protected Class<?> findClass(String name) throws ClassNotFoundException {
        URL url = findResource(name.replace('.', '/') + ".class");
        if (url == null) {
            throw new ClassNotFoundException(name);
        }
        byte[] bytes;
        try (InputStream in = openUnverified(url)) {
            bytes = readAll(in);
        } catch (IOException e) {
            throw new ClassFormatError(name + ": " + e);
        }
        if (noInit || muted.contains(name)) {
            bytes = InitializerCutter.cut(bytes);
        }
        return defineClass(name, bytes, 0, bytes.length);
    }

    /** The URL names the entry that a multi-release jar has for this JDK. */
    private InputStream openUnverified(URL url) throws IOException {
        if (!url.getProtocol().equals("jar")) {
            return url.openStream();
        }
        String path = url.getPath();
        int nest = path.lastIndexOf(NEST);
        return open(new File(decode(path.substring("file:".length(), nest))), decode(path.substring(nest + NEST.length())));
    }

    private static String decode(String path) throws IOException {
        return path.indexOf('%') < 0 ? path : URLDecoder.decode(path.replace("+", "%2B"), "UTF-8");
    }

    private InputStream open(File file, String name) throws IOException {
        JarFile jar = jars.get(file.getPath());
        if (jar == null) {
            jar = new JarFile(file, false);
            jars.put(file.getPath(), jar);
        }
        ZipEntry entry = jar.getEntry(name);
        if (entry == null) {
            throw new IOException(file + " holds no " + name);
        }
        return jar.getInputStream(entry);
    }

    private static byte[] readAll(InputStream in) throws IOException {
        ByteArrayOutputStream all = new ByteArrayOutputStream();
        byte[] buffer = new byte[1 << 14];
        for (int n = in.read(buffer); n >= 0; n = in.read(buffer)) {
            all.write(buffer, 0, n);
        }
        return all.toByteArray();
    }
}
