import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.util.*;
import java.util.function.IntBinaryOperator;
import java.util.function.LongUnaryOperator;
import java.util.stream.IntStream;
import sun.misc.Unsafe;

public class Main {
    static final long[] EDGES = {0, 1, -1, 28, 4096, 2147483647L, -9223372036854775807L, 77};
    static final Unsafe UNSAFE = unsafe();
    static final MethodHandle MIX;
    static boolean TRACING;
    static long[] trace;
    static int cold, gV1;
    static long sink;

    static {
        try {
            MIX = MethodHandles.lookup().findStatic(Main.class, "mix", MethodType.methodType(long.class, long.class, int.class));
        } catch (ReflectiveOperationException e) {
            throw new LinkageError();
        }
    }

    sealed interface Shape permits Dot, Line { long measure(int by); }

    abstract static class Step<T> { abstract long take(long a, int b); }

    record Dot(int x, long y) implements Shape {
        public long measure(int by) { return x * by + y; }
    }

    record Line(int length) implements Shape {
        public long measure(int by) { return power(length + 3, by) ^ 5; }
    }

    enum Mode { UP, DOWN, STILL }

    static final class Holder implements AutoCloseable {
        final int value;
        Holder(int[] a, int x) { value = peek(a, x + 1); }
        @Override public void close() { gV1++; }
    }

    static Unsafe unsafe() {
        try {
            java.lang.reflect.Field field = Unsafe.class.getDeclaredField("theUnsafe");
            field.setAccessible(true);
            return (Unsafe) field.get(null);
        } catch (ReflectiveOperationException e) {
            throw new LinkageError();
        }
    }

    static long call(String name, long a, int b) {
        try {
            MethodHandle found = MethodHandles.lookup().findStatic(Main.class, name, MethodType.methodType(long.class, long.class, int.class));
            return (long) MethodHandles.insertArguments(found, 1, b).invokeExact(a);
        } catch (Throwable e) {
            return 3;
        }
    }

    static int peek(int[] a, int x) {
        gV1 += x;
        return UNSAFE.getInt(a, Unsafe.ARRAY_INT_BASE_OFFSET + Objects.checkIndex(x & 28, a.length * 4 - 3)) + gV1;
    }

    static long power(int base, int by) {
        BigInteger big = BigInteger.valueOf(base).shiftLeft(by & 63);
        return big.modPow(BigInteger.TWO, BigInteger.valueOf(1000003)).longValue();
    }

    static long mix(long l1, int v2) {
        ByteBuffer buffer = ByteBuffer.allocate(32);
        for (int i = 0; i < 4; i++) {
            buffer.putLong(i * 8, l1 * (i + v2));
        }
        return buffer.getInt((v2 & 3) * 5) >>> 3;
    }

    static int via0(int a, int b) { return via1(a + 1, b); }
    static int via1(int a, int b) { return via2(b, a) * 3; }
    static int via2(int a, int b) { return IntStream.range(0, a & 15).map(i -> i * b).sum(); }

    static long test0(int v1, long l2, Mode mode) throws Throwable {
        long acc = 2;
        int[] a3 = {v1, 5, (int) l2, 9, 1, 2, 3, 4};
        IntBinaryOperator op = Main::via0;
        LongUnaryOperator twice = l -> (l << 1) + Long.numberOfTrailingZeros(l ^ v1);
        for (int i4 = -1; i4 < 11; i4++) {
            Shape shape = (i4 & 1) == 0 ? new Dot(v1, l2) : new Line(i4);
            acc += switch (shape) {
                case Dot d when d.x() > 3 -> d.y();
                case Dot d -> twice.applyAsLong(acc);
                case Line line -> shape.measure(v1);
            };
            try (Holder holder = new Holder(a3, i4)) {
                acc ^= holder.value;
            }
            if ((cold & 16) != 0) {
                acc -= op.applyAsInt(i4, v1);
            }
        }
        switch (mode) {
            case UP -> acc += (long) MIX.invokeExact(acc, v1);
            case DOWN -> sink--;
            default -> { }
        }
        List<Integer> list = new ArrayList<>(List.of(v1, 3, gV1));
        Collections.sort(list);
        return acc + list.get(1) + ("v" + v1 + mode).length();
    }

    static long input(int n, int salt) {
        long h = (n * 101L + salt) * 0x9E3779B97F4A7C15L;
        h ^= h >>> 29;
        return (h & 3) == 0 ? h >> (h >>> 8) : EDGES[(int) (h >>> 40) % EDGES.length];
    }

    static long run(int n) {
        cold = n < 0 ? -n : 0;
        sink = input(n, 90);
        gV1 = (int) input(n, 76);
        long hash = 0;
        try {
            hash = hash * 31 + test0((int) input(n, 17), input(n, 40), Mode.values()[n & 1]);
        } catch (Throwable e) {
            hash = hash * 31 + 127;
        }
        hash = hash * 31 + sink;
        return hash * 31 + gV1;
    }

    public static void main(String[] args) {
        for (int n = 0; n < 32; n++) {
            System.out.println(run(n));
        }
        for (int n : new int[] {-88, -248, -5, -186}) {
            System.out.println(run(n));
        }
    }
}
