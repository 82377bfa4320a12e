// cases/arraycopy-then-deopt, in a program that observes open things to no effect.
import java.lang.ref.WeakReference;

public class BesideOpenCalls {
    static int rollbacks;

    static void overwrite(long[] ledger, long v) { ledger[5] = v; }

    static long previous(long[] ledger, long v, boolean rollback) {
        long[] snapshot = new long[12];
        System.arraycopy(ledger, 2, snapshot, 0, 12);
        overwrite(ledger, v);
        if (rollback) rollbacks++;
        return snapshot[3];
    }

    static long afterWarmUp(int calls) {
        long[] ledger = new long[20];
        for (int n = 0; n < calls; n++) previous(ledger, n, false);
        return previous(ledger, -5, true);
    }

    public static void main(String[] args) throws Exception {
        Object held = new Object();
        WeakReference<Object> weak = new WeakReference<>(held);
        System.gc();
        boolean sane = weak.get() == held && Runtime.getRuntime().freeMemory() >= 0 && held.hashCode() == held.hashCode();
        System.out.println(sane + " " + Double.doubleToRawLongBits(afterWarmUp(30000)));
    }
}
