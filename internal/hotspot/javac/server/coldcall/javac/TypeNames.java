package coldcall.javac;

import java.util.Locale;
import java.util.Set;
import java.util.StringJoiner;
import javax.lang.model.SourceVersion;
import javax.lang.model.element.Element;
import javax.lang.model.element.ElementKind;
import javax.lang.model.element.Modifier;
import javax.lang.model.element.TypeElement;
import javax.lang.model.type.ArrayType;
import javax.lang.model.type.DeclaredType;
import javax.lang.model.type.TypeKind;
import javax.lang.model.type.TypeMirror;
import javax.lang.model.type.TypeVariable;
import javax.lang.model.type.WildcardType;

/** Writes types as source. */
final class TypeNames {
    /** Stands for a part that has no name: a capture, an intersection, or a local or hidden class. */
    private static final String NAMELESS = "#";

    private final Set<Element> own;

    /** Takes what the file declares. */
    TypeNames(Set<Element> own) { this.own = own; }

    /** Returns "" for a type that cannot be written. */
    String of(TypeMirror type) {
        String name = type == null ? NAMELESS : write(type);
        return name.contains(NAMELESS) ? "" : name;
    }

    private String write(TypeMirror type) {
        switch (type.getKind()) {
            case ARRAY:
                return write(((ArrayType) type).getComponentType()) + "[]";
            case DECLARED:
                return declared((DeclaredType) type);
            case TYPEVAR:
                String name = ((TypeVariable) type).asElement().getSimpleName().toString();
                return SourceVersion.isIdentifier(name) ? name : NAMELESS;
            case WILDCARD:
                TypeMirror upper = ((WildcardType) type).getExtendsBound();
                TypeMirror lower = ((WildcardType) type).getSuperBound();
                return upper != null ? "? extends " + write(upper) : lower != null ? "? super " + write(lower) : "?";
            default:
                return type.getKind().isPrimitive() || type.getKind() == TypeKind.VOID ? type.getKind().name().toLowerCase(Locale.ROOT) : NAMELESS;
        }
    }

    private String declared(DeclaredType type) {
        TypeElement element = (TypeElement) type.asElement();
        if (!isVisible(element)) {
            return NAMELESS;
        }
        StringJoiner arguments = new StringJoiner(", ", "<", ">").setEmptyValue("");
        type.getTypeArguments().forEach(argument -> arguments.add(write(argument)));
        TypeMirror outer = type.getEnclosingType();
        return (outer.getKind() == TypeKind.DECLARED ? write(outer) + "." + element.getSimpleName() : element.getQualifiedName().toString()) + arguments;
    }

    private boolean isVisible(Element element) {
        if (element.getKind() == ElementKind.PACKAGE) {
            return true;
        }
        return element instanceof TypeElement && element.getSimpleName().length() > 0
                && (own.contains(element) || element.getModifiers().contains(Modifier.PUBLIC)) && isVisible(element.getEnclosingElement());
    }
}
