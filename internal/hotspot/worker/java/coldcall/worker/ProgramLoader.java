package coldcall.worker;

import java.io.File;
import java.io.IOException;
import java.io.RandomAccessFile;

/** Loads a program anew, which is the only way to get it back with no profile and no state. */
final class ProgramLoader extends ClassLoader {
    private final String folder;

    ProgramLoader(String folder) {
        // The parent of the system loader sees the JDK, but not the worker.
        super(ClassLoader.getSystemClassLoader().getParent());
        this.folder = folder;
    }

    boolean hasLoaded(String name) { return findLoadedClass(name) != null; }

    @Override
    protected Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
        // Asking the parent first would cost an exception for each of the program's classes.
        if (name.startsWith("java.") || !fileOf(name).exists()) {
            return super.loadClass(name, resolve);
        }
        synchronized (getClassLoadingLock(name)) {
            Class<?> loaded = findLoadedClass(name);
            return loaded != null ? loaded : define(name);
        }
    }

    private Class<?> define(String name) throws ClassNotFoundException {
        try (RandomAccessFile file = new RandomAccessFile(fileOf(name), "r")) {
            byte[] bytes = new byte[(int) file.length()];
            file.readFully(bytes);
            return defineClass(name, bytes, 0, bytes.length);
        } catch (IOException e) {
            throw new ClassNotFoundException(name, e);
        }
    }

    private File fileOf(String name) { return new File(folder, name.replace('.', '/') + ".class"); }
}
