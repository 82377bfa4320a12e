package coldcall.lab;

import java.io.File;
import java.lang.reflect.Executable;
import java.lang.reflect.Method;
import java.net.MalformedURLException;
import java.net.URL;
import java.net.URLClassLoader;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** A program in a class loader of its own, with its classes initialized. */
final class Program {
    final List<Class<?>> classes = new ArrayList<>();
    private final ClassLoader loader;

    /** A compiler takes a class as unloaded until this loader has been asked for it: hence referenced. */
    Program(List<String> classPath, List<String> own, List<String> referenced) throws MalformedURLException {
        URL[] urls = new URL[classPath.size()];
        for (int i = 0; i < urls.length; i++) {
            urls[i] = new File(classPath.get(i)).toURI().toURL();
        }
        loader = new URLClassLoader(urls, ClassLoader.getSystemClassLoader().getParent());
        for (String name : referenced) {
            tryToLoad(name, false);
        }
        for (String name : own) {
            Class<?> type = tryToLoad(name, true);
            if (type != null) {
                classes.add(type);
            }
        }
    }

    /** A class that fails here fails again for the program, if the program needs it. */
    private Class<?> tryToLoad(String name, boolean initialize) {
        try {
            return Class.forName(name, initialize, loader);
        } catch (ClassNotFoundException | Error e) {
            return null;
        }
    }

    Class<?> load(String name) throws ClassNotFoundException { return Class.forName(name, false, loader); }

    /** Finds a method by class, name and descriptor, as in "Main::f(I)J". */
    Executable find(String key) throws ClassNotFoundException {
        int colons = key.indexOf("::");
        for (Executable method : methodsOf(load(key.substring(0, colons)))) {
            if (signature(method).equals(key.substring(colons + 2))) {
                return method;
            }
        }
        return null;
    }

    static List<Executable> methodsOf(Class<?> type) {
        List<Executable> methods = new ArrayList<>(Arrays.asList(type.getDeclaredConstructors()));
        methods.addAll(Arrays.asList(type.getDeclaredMethods()));
        return methods;
    }

    private static String signature(Executable method) {
        boolean isMethod = method instanceof Method;
        StringBuilder text = new StringBuilder(isMethod ? method.getName() : "<init>").append('(');
        for (Class<?> type : method.getParameterTypes()) {
            text.append(descriptor(type));
        }
        return text.append(')').append(isMethod ? descriptor(((Method) method).getReturnType()) : "V").toString();
    }

    private static String descriptor(Class<?> type) {
        if (type == void.class) {
            return "V";
        }
        return java.lang.reflect.Array.newInstance(type, 0).getClass().getName().substring(1).replace('.', '/');
    }
}
