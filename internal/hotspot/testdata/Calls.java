import java.util.function.IntUnaryOperator;

public class Main {
    static Runnable onPause;
    static long state;

    static void pause() { if (onPause != null) onPause.run(); }

    static class Shape { int area(int n) { return n * 3 + 1; } }
    static class Square extends Shape { int area(int n) { return small(n) * n; } }
    static class Pair {
        final int left, right;
        Pair(int left, int right) { this.left = left; this.right = right; }
    }

    static int small(int n) { return n * 31 + (n >>> 3); }

    static int rare(int n) { return n * 17 - (n >>> 5); }

    static int large(int n) {
        int a = n * 7 + 1, b = a ^ (n >>> 2), c = b * a - 13;
        if (c > b) a += c % 1009; else a -= b % 1013;
        return small(a) + small(b) + c;
    }

    static int apply(IntUnaryOperator f, int n) { return f.applyAsInt(n); }

    static int testSites(int n) {
        int sum = small(n) + small(n + 1);
        if (n < 0) sum += rare(n) + large(n);
        return sum;
    }

    static int testLibrary(int n) {
        Integer box = Integer.valueOf(n);
        Pair pair = new Pair(small(n), small(box.intValue()));
        Shape shape = (n & 1) == 0 ? new Shape() : new Square();
        pause();
        int text = Integer.toString(n, 10).length();
        return apply(x -> small(x) + pair.left, pair.right) + shape.area(n) + text;
    }

    static int testLoop(int n) {
        int sum = 0;
        for (int i = 0; i < 40; i++) sum += large(n + i);
        return sum;
    }

    static long run(int n) {
        state = n;
        return ((state * 31 + testSites(n)) * 31 + testLibrary(n)) * 31 + testLoop(n);
    }

    public static void main(String[] args) {
        for (int n : new int[] {0, 1, 2, 3, 200, -1, -77, Integer.MAX_VALUE}) System.out.println(run(n));
    }
}
