// Escape analysis removes the allocations that the program measures.
import java.lang.management.ManagementFactory;

public class AllocatedBytes {
    static class Point {
        final int x;

        Point(int x) { this.x = x; }
    }

    static int through(int x) { return new Point(x).x; }

    static long work(int n) {
        long sum = 0;
        for (int i = 0; i < n; i++) sum += through(i);
        return sum;
    }

    public static void main(String[] args) throws Exception {
        com.sun.management.ThreadMXBean threads = (com.sun.management.ThreadMXBean) ManagementFactory.getThreadMXBean();
        for (int i = 0; i < 300; i++) work(1000);
        long before = threads.getCurrentThreadAllocatedBytes();
        long sum = work(10_000);
        System.out.println(sum + " " + (threads.getCurrentThreadAllocatedBytes() - before > 100_000));
    }
}
