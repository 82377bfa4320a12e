// Found by coldcall: wrong-result with the built-in compiler, fault deopt-repeats-call
// Token:       cc1-0-nerfhcm7o-33h1c-s-1-hf4b
// Interpreter: prints "63" on line 9
// Compiled:    prints "339848457072850" on line 9
public class Main {
    static final long[] EDGES = {0, 1, -1, 2, 3, 5, 2147483647, -2147483648, 8, 9, 2147483646};
    static long sink;
    static int cold;

    interface Item {
        int value();
        long act1(int p, int q);
    }

    interface Marked { }

    static class A implements Item {
        int x;
        A() { }
        A(int x) {
            this.x = x + 0;
        }
        public int value() { return x; }
        final int tag() { return 7; }
        public synchronized long act1(int p, int q) {
            return (long) p;
        }
    }

    static final class B extends A {
        int ownB;
        B() { this(87); }
        B(int x) {
            super(x + 8);
            ownB = x;
        }
        public int value() { return x * 31 + ownB; }
        public long act1(int p, int q) {
            long acc = 0;
            byte[] bs1 = new byte[9];
            Object o2 = new B(8);
            m2(q, bs1);
            if ((cold & 128) != 0) {
                acc++;
            }
            acc += bs1[2] + 3 * bs1[3] + 5 * bs1[0] + 7 * bs1[1];
            acc ^= o2 instanceof A ? ((A) o2).x : o2 instanceof Marked ? 2 : o2 == null ? 3 : 4;
            m3(q, bs1);
            acc += bs1[1] + 3 * bs1[2] + 5 * bs1[3] + 7 * bs1[0];
            acc ^= o2 instanceof A ? ((A) o2).x : o2 instanceof A ? 2 : o2 == null ? 3 : 4;
            return acc;
        }
    }

    static void m2(int v1, byte[] bs2) {
        bs2[v1 & (bs2.length - 1)] >>= 8;
    }

    static void m3(int v1, byte[] bs2) {
        bs2[1] += 0;
    }

    static long test0(int v1, byte b2, int v3, Object o4, A o5) {
        long acc = 2;
        acc += o5.act1(o5.x, Integer.MAX_VALUE);
        return acc;
    }

    static long input(int n, int salt) {
        long h = (n * 101L + salt) * 0x9E3779B97F4A7C15L;
        h ^= h >>> 29;
        return (h & 3) == 0 ? h >> (h >>> 8) : EDGES[(int) (h >>> 40) % EDGES.length];
    }

    static int kind(Throwable e) {
        return e instanceof NullPointerException ? 101
            : e instanceof IndexOutOfBoundsException ? 103
            : e instanceof ArithmeticException ? 107
            : e instanceof ClassCastException ? 109
            : e instanceof ArrayStoreException ? 113 : 127;
    }

    static long run(int n) {
        cold = n < 0 ? -n : 0;
        sink = input(n, 86);
        long hash = 0;
        try {
            hash = hash * 31 + test0((int) input(n, 31), (byte) input(n, 99), (int) input(n, 44), "ab", n < 0 ? new B((int) input(n, 68)) : new B((int) input(n, 0)));
        } catch (RuntimeException e) {
            hash = hash * 31 + kind(e);
        }
        hash = hash * 31 + sink;
        return hash;
    }

    public static void main(String[] args) {
        for (int n = 0; n < 8; n++) {
            System.out.println(run(n));
        }
        for (int n : new int[] {-79, -13, -2, -145}) {
            System.out.println(run(n));
        }
    }
}
