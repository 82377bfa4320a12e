import java.io.IOException;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntUnaryOperator;

/** Much of what a mutator could get wrong: all that it computes goes into one line of output. */
public class Modern {
    sealed interface Shape permits Square, Strip {
        default int twice() { return size() * 2; }
        int size();
    }

    record Square(int size) implements Shape {
        Square { if (size < 0) size = -size; }
    }

    record Strip(int size, long length) implements Shape { }

    enum Mode { UP, DOWN { @Override int step(int n) { return n - 3; } }; int step(int n) { return n + 1; } }

    static final class Stack<T extends Comparable<T>> implements AutoCloseable {
        private final List<T> items = new ArrayList<>();
        private final int limit;

        Stack(int limit) { this.limit = limit + 1; }

        T push(T item) throws IOException {
            if (items.size() >= limit) throw new IOException("full");
            items.add(item);
            return items.get(0).compareTo(item) > 0 ? items.get(0) : item;
        }

        @Override public void close() { trace = trace * 3 + items.size(); }
    }

    static long trace;

    static int next() { return (int) (trace = trace * 31 + 7) & 15; }

    static long testLoops(int[] a, int n) {
        long sum = 0;
        int low = 1, high = 2;
        byte small = 1 + 2;
        outer:
        for (int i = 0; i < a.length; i++) {
            for (int j = i; j < n; j += 2) {
                if (a[i] == 7) continue outer;
                low += a[i] ^ j; // é𝒳
                high -= low >> 1;
            }
            { sum += low++ + low * (long) high; high ^= small; low--; }
            a[next() % a.length] += next();
        }
        return sum + low + high;
    }

    static int testHandlers(int n) {
        int progress = 0;
        try (Stack<Integer> stack = new Stack<>(n & 3)) {
            for (int i = 0; i < 4; i++) { progress++; progress += stack.push(i) + 10 / (n - 2); }
        } catch (IOException | ArithmeticException e) {
            progress += 100;
        }
        return progress;
    }

    static int testPatterns(Object o, Mode mode) throws Throwable {
        if (!(o instanceof Shape shape)) return "ab" == "a" + "b" ? 1 : 2;
        MethodHandle max = MethodHandles.lookup().findStatic(Math.class, "max", MethodType.methodType(int.class, int.class, int.class));
        var bias = (int) max.invokeExact(shape.twice(), 3);
        IntUnaryOperator op = x -> mode.step(x) + bias;
        return switch (shape) {
            case Square s when s.size() > 2 -> op.applyAsInt(s.size());
            case Square s -> { int r = s.size(); r *= bias; yield r; }
            case Strip(int size, long length) -> (int) (size * length);
        };
    }

    public static void main(String[] args) throws Throwable {
        long hash = 0;
        for (int n = 0; n < 40; n++) {
            Object o = n % 3 == 0 ? new Square(n - 9) : n % 3 == 1 ? new Strip(n, 5) : "none";
            hash = hash * 31 + testLoops(new int[] {n, 7, 3, 4}, n) + testHandlers(n) + testPatterns(o, Mode.values()[n & 1]);
        }
        System.out.println(hash + " " + trace);
    }
}
