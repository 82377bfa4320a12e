package coldcall.javac;

import coldcall.support.Message;
import com.sun.source.tree.ClassTree;
import com.sun.source.tree.ExpressionTree;
import com.sun.source.tree.IdentifierTree;
import com.sun.source.tree.MemberReferenceTree;
import com.sun.source.tree.MemberSelectTree;
import com.sun.source.tree.MethodInvocationTree;
import com.sun.source.tree.MethodTree;
import com.sun.source.tree.NewClassTree;
import com.sun.source.tree.ThrowTree;
import com.sun.source.tree.Tree;
import com.sun.source.tree.VariableTree;
import com.sun.source.util.JavacTask;
import com.sun.source.util.TreePath;
import com.sun.source.util.Trees;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import javax.lang.model.element.Element;
import javax.lang.model.element.ElementKind;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.Modifier;
import javax.lang.model.element.TypeElement;
import javax.lang.model.element.VariableElement;
import javax.lang.model.type.ExecutableType;
import javax.lang.model.type.TypeKind;
import javax.lang.model.type.TypeMirror;
import javax.lang.model.util.ElementFilter;
import javax.lang.model.util.Elements;
import javax.lang.model.util.Types;

/** Writes what attribution knows of a node: the fields of target.Meaning, in their order. */
final class Meanings {
    // The bits of target.Traits.
    private static final int VALUE = 1;
    private static final int STATIC = 1 << 1;
    private static final int FINAL = 1 << 2;
    private static final int CONSTANT = 1 << 3;
    private static final int VARARGS = 1 << 4;
    private static final int OVERRIDES = 1 << 5;
    private static final int OVERRIDES_LIBRARY = 1 << 6;
    private static final int IDENTITY_HASH = 1 << 7;
    private static final int IDENTITY_TEXT = 1 << 8;

    private final Trees trees;
    private final Types types;
    private final Elements elements;
    private final Map<Element, Integer> declarations = new HashMap<>();
    private final Map<Element, Integer> identities = new HashMap<>();
    private final TypeNames names = new TypeNames(declarations.keySet());

    /** Takes all the nodes, in the order of their indexes. */
    Meanings(JavacTask task, List<TreePath> paths) {
        trees = Trees.instance(task);
        types = task.getTypes();
        elements = task.getElements();
        for (int i = 0; i < paths.size(); i++) {
            if (declares(paths.get(i).getLeaf())) {
                declarations.put(trees.getElement(paths.get(i)), i);
            }
        }
        declarations.remove(null);
    }

    void write(TreePath path, Message reply) {
        Tree tree = path.getLeaf();
        boolean named = tree instanceof IdentifierTree || tree instanceof MemberSelectTree || tree instanceof MemberReferenceTree || tree instanceof NewClassTree;
        Element element = named || declares(tree) ? trees.getElement(path) : null;
        TypeMirror type = tree instanceof ExpressionTree ? trees.getTypeMirror(path)
                : element instanceof ExecutableElement ? ((ExecutableElement) element).getReturnType()
                : element != null ? element.asType() : null;
        int traits = traits(element) | identity(type);
        if (isValue(tree, element, type)) {
            traits |= VALUE;
        }
        if (tree instanceof MethodTree && element != null) {
            traits |= overriding((ExecutableElement) element, element.getEnclosingElement().asType());
        }
        reply.add(names.of(type)).add(element == null ? "" : element.getKind().name()).add(owner(element))
                .add(named ? declaration(element) : -1).add(checked(thrown(path, element))).add(traits);
    }

    private static boolean declares(Tree tree) { return tree instanceof ClassTree || tree instanceof MethodTree || tree instanceof VariableTree; }

    private static boolean isValue(Tree tree, Element element, TypeMirror type) {
        if (tree instanceof IdentifierTree || tree instanceof MemberSelectTree) {
            return element instanceof VariableElement;
        }
        String kind = tree.getKind().name();
        return tree instanceof ExpressionTree && type != null && type.getKind() != TypeKind.VOID
                && !kind.endsWith("_TYPE") && !kind.endsWith("WILDCARD") && !kind.endsWith("ANNOTATION");
    }

    /** A record's component stands for its implicit accessor, and for the parameter of a compact constructor. */
    private int declaration(Element element) {
        Integer index = declarations.get(element);
        if (index != null || element == null) {
            return index != null ? index : -1;
        }
        Element owner = classOf(element);
        boolean implicit = element.getKind() == ElementKind.PARAMETER || element.getKind() == ElementKind.METHOD;
        if (implicit && owner != null && owner.getKind().name().equals("RECORD")) {
            for (Element field : ElementFilter.fieldsIn(owner.getEnclosedElements())) {
                if (field.getSimpleName().equals(element.getSimpleName())) {
                    return declarations.getOrDefault(field, -1);
                }
            }
        }
        return -1;
    }

    private static TypeElement classOf(Element element) {
        return element == null || element instanceof TypeElement ? (TypeElement) element : classOf(element.getEnclosingElement());
    }

    private String owner(Element element) {
        TypeElement owner = classOf(element);
        return owner == null ? "" : elements.getBinaryName(owner).toString();
    }

    private static int traits(Element element) {
        if (element == null || element.getKind() == ElementKind.PACKAGE) {
            return 0;
        }
        return (element.getModifiers().contains(Modifier.STATIC) ? STATIC : 0)
                | (element.getModifiers().contains(Modifier.FINAL) ? FINAL : 0)
                | (element instanceof VariableElement && ((VariableElement) element).getConstantValue() != null ? CONSTANT : 0)
                | (element instanceof ExecutableElement && ((ExecutableElement) element).isVarArgs() ? VARARGS : 0);
    }

    private int overriding(ExecutableElement method, TypeMirror below) {
        int traits = 0;
        for (TypeMirror supertype : types.directSupertypes(below)) {
            for (ExecutableElement other : ElementFilter.methodsIn(types.asElement(supertype).getEnclosedElements())) {
                if (elements.overrides(method, other, classOf(method))) {
                    traits |= declarations.containsKey(other) ? OVERRIDES : OVERRIDES | OVERRIDES_LIBRARY;
                }
            }
            traits |= overriding(method, supertype);
        }
        return traits;
    }

    private int identity(TypeMirror type) {
        TypeKind kind = type == null ? TypeKind.NONE : type.getKind();
        if (kind == TypeKind.DECLARED) {
            return identities.computeIfAbsent(types.asElement(type), element -> identityOf((TypeElement) element));
        }
        return kind == TypeKind.ARRAY || kind == TypeKind.TYPEVAR || kind == TypeKind.INTERSECTION ? IDENTITY_HASH | IDENTITY_TEXT : 0;
    }

    private int identityOf(TypeElement element) {
        int traits = IDENTITY_HASH | IDENTITY_TEXT;
        for (TypeElement at = element; at != null && !at.getQualifiedName().contentEquals("java.lang.Object");
                at = (TypeElement) types.asElement(at.getSuperclass())) {
            for (ExecutableElement method : ElementFilter.methodsIn(at.getEnclosedElements())) {
                if (method.getSimpleName().contentEquals("toString") && method.getParameters().isEmpty()) {
                    traits &= ~IDENTITY_TEXT;
                } else if (method.getSimpleName().contentEquals("hashCode") && method.getParameters().isEmpty()
                        && !at.getQualifiedName().contentEquals("java.lang.Enum")) {
                    traits &= ~IDENTITY_HASH;
                }
            }
        }
        return traits;
    }

    private List<? extends TypeMirror> thrown(TreePath path, Element element) {
        Tree tree = path.getLeaf();
        if (tree instanceof ThrowTree) {
            return Collections.singletonList(trees.getTypeMirror(new TreePath(path, ((ThrowTree) tree).getExpression())));
        }
        TypeMirror callee = tree instanceof MethodInvocationTree ? trees.getTypeMirror(new TreePath(path, ((MethodInvocationTree) tree).getMethodSelect()))
                : tree instanceof NewClassTree && element != null ? element.asType() : null;
        return callee instanceof ExecutableType ? ((ExecutableType) callee).getThrownTypes() : Collections.<TypeMirror>emptyList();
    }

    private String checked(List<? extends TypeMirror> thrown) {
        StringJoiner list = new StringJoiner(" ");
        for (TypeMirror type : thrown) {
            if (!names.of(type).isEmpty() && !isA(type, "java.lang.RuntimeException") && !isA(type, "java.lang.Error")) {
                list.add(names.of(type));
            }
        }
        return list.toString();
    }

    private boolean isA(TypeMirror type, String name) {
        Element element = types.asElement(types.erasure(type));
        return element instanceof TypeElement
                && (((TypeElement) element).getQualifiedName().contentEquals(name) || isA(((TypeElement) element).getSuperclass(), name));
    }
}
