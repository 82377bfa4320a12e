// cases/arraycopy-then-deopt, after a wait that blinding would never end.
import java.lang.ref.WeakReference;

public class AfterACollection {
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
        WeakReference<Object> weak = new WeakReference<>(new Object());
        for (int i = 0; weak.get() != null; i++) {
            if (i == 100) throw new StackOverflowError();
            System.gc();
        }
        System.out.println(afterWarmUp(30000));
    }
}
