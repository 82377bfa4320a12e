package acme;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;

/** A small library. C2 of JDK 21.0.0 and 25.0.2 miscompiles some of it. */
public final class Bits {
    private static final VarHandle BYTES = MethodHandles.arrayElementVarHandle(byte[].class);

    private Bits() { }

    public static boolean hasHighField(int mask) { return Integer.compress(-8388608, mask) <= -64; }

    public static long exchange(byte[] cells, int value) { return (byte) BYTES.compareAndExchange(cells, 2, (byte) value, (byte) 0); }

    public static int keepIfBetween(int a, int b) {
        if (isAtLeastUnsigned(a, b) || b >= a) {
            a = 0;
        }
        return a;
    }

    static boolean isAtLeastUnsigned(int a, int b) { return a + Integer.MIN_VALUE >= b + Integer.MIN_VALUE; }

    public static int sum(int count) {
        int total = 0;
        for (int i = 0; i < count; i++) {
            total += i;
        }
        return total;
    }
}
