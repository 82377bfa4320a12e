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
import com.sun.source.tree.MemberSelectTree;
import com.sun.source.tree.MethodTree;
import com.sun.source.tree.StatementTree;
import com.sun.source.tree.Tree;
import com.sun.source.tree.VariableTree;
import com.sun.source.util.SourcePositions;
import com.sun.source.util.TreeScanner;

/** Writes the kind, role, start, end, parent and name of each node that has a place in the text. */
final class SpanWriter extends TreeScanner<Void, SpanWriter.Parent> {
    /** A node's parent in the tree, with the index and the bounds of its nearest written ancestor. */
    static final class Parent {
        final Tree tree;
        final int index;
        final long start;
        final long end;

        Parent(Tree tree, int index, long start, long end) {
            this.tree = tree;
            this.index = index;
            this.start = start;
            this.end = end;
        }
    }

    private final CompilationUnitTree unit;
    private final SourcePositions positions;
    private final Message reply;
    private int written;

    SpanWriter(CompilationUnitTree unit, SourcePositions positions, Message reply) {
        this.unit = unit;
        this.positions = positions;
        this.reply = reply;
    }

    void write() { unit.accept(this, new Parent(unit, -1, 0, Long.MAX_VALUE)); }

    @Override
    public Void scan(Tree tree, Parent parent) {
        if (tree == null) {
            return null;
        }
        long start = positions.getStartPosition(unit, tree);
        long end = positions.getEndPosition(unit, tree);
        if (start < parent.start || end <= start || end > parent.end) {
            // The parser made this node up, as it does for the type of an enum constant.
            return tree.accept(this, new Parent(tree, parent.index, parent.start, parent.end));
        }
        reply.add(tree.getKind().name()).add(role(tree, parent.tree)).add(start).add(end).add(parent.index).add(name(tree));
        return tree.accept(this, new Parent(tree, written++, start, end));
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
                : "";
        return name.toString();
    }
}
