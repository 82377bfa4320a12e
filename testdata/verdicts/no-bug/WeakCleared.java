// Without its allocations, compiled code causes no collection.
import java.lang.ref.WeakReference;

public class WeakCleared {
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
        WeakReference<Object> weak = new WeakReference<>(new Object());
        System.out.println(work(4_000_000) + " " + (weak.get() == null));
    }
}
