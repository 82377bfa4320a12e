// A timeout is a clock too.
import java.util.concurrent.*;

public class TimedFuture {
    static int mix(int x) { return x * 31 ^ x >>> 3; }

    static long work(int n) {
        long sum = 0;
        for (int i = 0; i < n; i++) sum += mix(i);
        return sum;
    }

    public static void main(String[] args) throws Exception {
        ExecutorService pool = Executors.newScheduledThreadPool(1, task -> {
            Thread thread = new Thread(task);
            thread.setDaemon(true);
            return thread;
        });
        try {
            System.out.println(pool.submit(() -> work(20_000_000)).get(200, TimeUnit.MILLISECONDS));
        } catch (TimeoutException e) {
            System.out.println("timed out");
        }
    }
}
