import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.util.function.IntUnaryOperator;

/** Makes the compilers print most kinds of line that an inline log has. */
public class Main {
    interface Shape { int area(int n); }
    static final class Square implements Shape { public int area(int n) { return leaf(n) * leaf(2); } }
    static final class Strip implements Shape { public int area(int n) { return leaf(n) + 1; } }
    static final class Dot implements Shape { public int area(int n) { return 1; } }

    static final Shape[] SHAPES = {new Square(), new Strip(), new Dot()};
    static final MethodHandle TWICE = find();
    static final IntUnaryOperator NEGATE = x -> -x;
    static int sink;

    static MethodHandle find() {
        try {
            return MethodHandles.lookup().findStatic(Main.class, "twice", MethodType.methodType(int.class, int.class));
        } catch (ReflectiveOperationException e) {
            throw new AssertionError(e);
        }
    }

    static int twice(int n) { return leaf(n) + leaf(n + 1); }
    static int leaf(int n) { return n * 31 + (n >> 3); }
    static int rare(int n) { return n * 17 + (n >> 5); }
    static int kept(int n) { return n ^ 5; }
    static int fact(int n) { return n <= 1 ? 1 : n * fact(n - 1); }
    static synchronized int locked(int n) {
        try { return 100 / n; } catch (ArithmeticException e) { return 0; }
    }

    static int testCalls(int n) {
        int sum = twice(n) + kept(n) + fact(n & 3) + locked(n + 1) + Math.max(n, 7);
        if (n % 400 == 399) sum += rare(n);
        return sum;
    }

    static int testVirtual(int n) {
        return SHAPES[0].area(n) + SHAPES[n & 1].area(n) + SHAPES[n % 3].area(n);
    }

    static int testLate(int n) throws Throwable {
        Integer boxed = n;
        return boxed + (int) TWICE.invokeExact(n) + NEGATE.applyAsInt(n) + new StringBuilder().append(n).toString().length();
    }

    static int testBailout(int n) { return twice(n) / twice(n + 1 | 1); }

    static void testLoop() {
        for (int i = 0; i < 200000; i++) sink += leaf(i);
    }

    public static void main(String[] args) throws Throwable {
        for (int n = 0; n < 20000; n++) sink += testCalls(n) + testVirtual(n) + testLate(n) + testBailout(n);
        testLoop();
    }
}
