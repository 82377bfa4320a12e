// flags: -Xcomp -XX:-TieredCompilation -XX:+StressReflectiveCode -XX:CompileCommand=quiet -XX:CompileCommand=compileonly,ReflectiveSubtypeCheck::test
public class ReflectiveSubtypeCheck {
    abstract static class Shape {
        final boolean isRound() { return false; }
    }

    static boolean test(Shape shape) { return shape != null && shape.isRound(); }

    public static void main(String[] args) throws Exception {
        Class.forName("ReflectiveSubtypeCheck$Shape");
        System.out.println(test(null));
    }
}
