package coldcall.javac;

import com.sun.source.tree.Tree;
import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;

/** Names a node's children by their getters. Reflection serves the syntax of every release from Java 8 source. */
final class Slots {
    private static final String GET = "get";
    private static final Map<Tree.Kind, List<Method>> GETTERS = new EnumMap<>(Tree.Kind.class);

    private Slots() { }

    static Map<Tree, String> of(Tree parent) {
        Map<Tree, String> slots = new IdentityHashMap<>(4);
        for (Method getter : GETTERS.computeIfAbsent(parent.getKind(), Slots::getters)) {
            Object held;
            try {
                held = getter.invoke(parent);
            } catch (ReflectiveOperationException e) {
                throw new IllegalStateException(e);
            }
            for (Object child : held instanceof List<?> ? (List<?>) held : Collections.singleton(held)) {
                if (child instanceof Tree) {
                    slots.putIfAbsent((Tree) child, getter.getName().substring(GET.length()));
                }
            }
        }
        return slots;
    }

    private static List<Method> getters(Tree.Kind kind) {
        List<Method> getters = new ArrayList<>();
        for (Method method : kind.asInterface() == null ? new Method[0] : kind.asInterface().getMethods()) {
            Class<?> result = method.getReturnType();
            if (method.getName().startsWith(GET) && method.getParameterCount() == 0 && (result == List.class || Tree.class.isAssignableFrom(result))) {
                getters.add(method);
            }
        }
        getters.sort(Comparator.comparing(Method::getName));
        return getters;
    }
}
