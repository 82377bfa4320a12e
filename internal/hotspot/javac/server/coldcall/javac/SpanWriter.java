package coldcall.javac;

import coldcall.support.Message;
import com.sun.source.tree.CatchTree;
import com.sun.source.tree.ClassTree;
import com.sun.source.tree.CompilationUnitTree;
import com.sun.source.tree.EnhancedForLoopTree;
import com.sun.source.tree.ExpressionTree;
import com.sun.source.tree.IdentifierTree;
import com.sun.source.tree.ImportTree;
import com.sun.source.tree.LambdaExpressionTree;
import com.sun.source.tree.MemberReferenceTree;
import com.sun.source.tree.MemberSelectTree;
import com.sun.source.tree.MethodTree;
import com.sun.source.tree.StatementTree;
import com.sun.source.tree.Tree;
import com.sun.source.tree.VariableTree;
import com.sun.source.util.JavacTask;
import com.sun.source.util.SourcePositions;
import com.sun.source.util.TreePath;
import com.sun.source.util.TreeScanner;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;

/** Writes each node that has a place in the text. It lists them before attribution, which adds nodes of its own. */
final class SpanWriter extends TreeScanner<Void, SpanWriter.Parent> {
    /** A node's parent in the tree, with the index and the bounds of its nearest written ancestor. */
    static final class Parent {
        final TreePath path;
        final Map<Tree, String> slots;
        final int index;
        final long start;
        final long end;

        Parent(TreePath path, int index, long start, long end) {
            this.path = path;
            this.slots = Slots.of(path.getLeaf());
            this.index = index;
            this.start = start;
            this.end = end;
        }
    }

    private final List<TreePath> paths = new ArrayList<>();
    private final List<Consumer<Message>> syntax = new ArrayList<>();
    private final CompilationUnitTree unit;
    private final SourcePositions positions;

    SpanWriter(CompilationUnitTree unit, SourcePositions positions) {
        this.unit = unit;
        this.positions = positions;
        unit.accept(this, new Parent(new TreePath(unit), -1, 0, Long.MAX_VALUE));
    }

    /** Replies with the kind, role, start, end, parent, name and slot of each node. */
    Message parsed() {
        Message reply = new Message().add("ok");
        syntax.forEach(node -> node.accept(reply));
        return reply;
    }

    /** Replies as parsed does, and adds the fields of Meanings to each node. The task must have been analyzed. */
    Message attributed(JavacTask task) {
        Message reply = new Message().add("ok");
        Meanings meanings = new Meanings(task, paths);
        for (int i = 0; i < paths.size(); i++) {
            syntax.get(i).accept(reply);
            meanings.write(paths.get(i), reply);
        }
        return reply;
    }

    @Override
    public Void scan(Tree tree, Parent parent) {
        if (tree == null) {
            return null;
        }
        TreePath path = new TreePath(parent.path, tree);
        long start = positions.getStartPosition(unit, tree);
        long end = positions.getEndPosition(unit, tree);
        if (start < parent.start || end <= start || end > parent.end) {
            // The parser made this node up, as it does for the type of an enum constant.
            return tree.accept(this, new Parent(path, parent.index, parent.start, parent.end));
        }
        paths.add(path);
        syntax.add(reply -> reply.add(tree.getKind().name()).add(role(tree, parent.path.getLeaf())).add(start).add(end)
                .add(parent.index).add(name(tree)).add(parent.slots.getOrDefault(tree, "")));
        return tree.accept(this, new Parent(path, paths.size() - 1, start, end));
    }

    private static String role(Tree tree, Tree parent) {
        if (tree instanceof ImportTree
                || parent instanceof CompilationUnitTree && tree instanceof ClassTree
                || parent instanceof ClassTree && (tree instanceof MethodTree || tree instanceof StatementTree)) {
            return "member";
        }
        if (tree instanceof VariableTree && (parent instanceof MethodTree || parent instanceof LambdaExpressionTree
                || parent instanceof CatchTree || parent instanceof EnhancedForLoopTree)) {
            return "other";
        }
        if (tree instanceof StatementTree) {
            return "statement";
        }
        // In javac every type is also an ExpressionTree.
        String kind = tree.getKind().name();
        boolean type = kind.endsWith("_TYPE") || kind.endsWith("WILDCARD") || kind.endsWith("ANNOTATION");
        return tree instanceof ExpressionTree && !type ? "expression" : "other";
    }

    private static String name(Tree tree) {
        CharSequence name = tree instanceof ClassTree ? ((ClassTree) tree).getSimpleName()
                : tree instanceof MethodTree ? ((MethodTree) tree).getName()
                : tree instanceof VariableTree ? ((VariableTree) tree).getName()
                : tree instanceof IdentifierTree ? ((IdentifierTree) tree).getName()
                : tree instanceof MemberSelectTree ? ((MemberSelectTree) tree).getIdentifier()
                : tree instanceof MemberReferenceTree ? ((MemberReferenceTree) tree).getName()
                : "";
        return name.toString();
    }
}
