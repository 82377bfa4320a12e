package coldcall.worker;

import java.lang.invoke.MethodType;
import java.lang.reflect.Executable;
import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Finds methods and constructors by the names that class files give them. */
final class Members {
    /** A ClassValue lets a program's classes be unloaded, and keeps what is known of the JDK's. */
    private static final ClassValue<Members> OF_CLASS = new ClassValue<Members>() {
        @Override
        protected Members computeValue(Class<?> type) { return new Members(type); }
    };

    private final List<Executable> all = new ArrayList<>();
    private final Map<String, Map<String, Executable>> overloads = new HashMap<>();

    private Members(Class<?> type) {
        Collections.addAll(all, type.getDeclaredMethods());
        Collections.addAll(all, type.getDeclaredConstructors());
    }

    static List<Executable> of(Class<?> type) { return OF_CLASS.get(type).all; }

    /** Returns the class's own members of this name, by descriptor. */
    static Map<String, Executable> named(Class<?> type, String name) { return OF_CLASS.get(type).overloadsOf(name); }

    private Map<String, Executable> overloadsOf(String name) {
        Map<String, Executable> found = overloads.get(name);
        if (found == null) {
            found = new LinkedHashMap<>();
            for (Executable member : all) {
                if (name.equals(member instanceof Method ? member.getName() : "<init>")) {
                    found.put(descriptor(member), member);
                }
            }
            overloads.put(name, found);
        }
        return found;
    }

    private static String descriptor(Executable member) {
        Class<?> result = member instanceof Method ? ((Method) member).getReturnType() : void.class;
        return MethodType.methodType(result, member.getParameterTypes()).toMethodDescriptorString();
    }
}
