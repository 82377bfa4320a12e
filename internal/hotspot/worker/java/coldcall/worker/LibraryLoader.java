package coldcall.worker;

import java.io.ByteArrayOutputStream;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.net.URL;
import java.net.URLClassLoader;
import java.net.URLDecoder;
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
        if (nest < 0 || new File(entry).exists()) {
            return new File(entry).toURI().toURL();
        }
        File outer = new File(entry.substring(0, nest));
        String inner = entry.substring(nest + NEST.length());
        if (inner.endsWith("/")) {
            return new URL("jar:" + outer.toURI() + NEST + inner);
        }
        File copy = File.createTempFile("nested", ".jar");
        copy.deleteOnExit();
        try (InputStream in = open(outer, inner)) {
            Files.copy(in, copy.toPath(), StandardCopyOption.REPLACE_EXISTING);
        }
        return copy.toURI().toURL();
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
