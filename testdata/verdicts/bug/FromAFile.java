// cases/arraycopy-then-deopt, with its input in a file whose name is computed.
import java.nio.file.*;

public class FromAFile {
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
        System.out.println(afterWarmUp(Integer.parseInt(Files.readAllLines(Paths.get("data", "calls-" + (args.length + 1) + ".txt")).get(0))));
    }
}
