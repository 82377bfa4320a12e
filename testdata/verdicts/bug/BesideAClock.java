// cases/arraycopy-then-deopt, with its time logged beside it on stderr.
public class BesideAClock {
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
        long start = System.nanoTime();
        System.err.println("result " + afterWarmUp(30000));
        System.err.println("took " + (System.nanoTime() - start) + " ns");
    }
}
