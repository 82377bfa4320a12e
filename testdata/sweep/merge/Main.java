public class Main {
    static final class Range {
        final int low, high;
        Range(int low, int high) { this.low = low; this.high = high; }
    }

    static final Main INSTANCE = new Main();
    int step = 3;

    int walk(int n) {
        Range scratch = new Range(n, step);
        Range range;
        if ((n & 1) == 0) {
            range = new Range(n, n + 8);
        } else {
            range = new Range(-n, 8 - n);
        }
        int sum = scratch.high;
        for (int i = 0; i < 8; i++) {
            sum += range.low * i + range.high;
        }
        return sum;
    }

    static int drive(int n) { return INSTANCE.walk(n); }

    public static void main(String[] args) {
        long total = 0;
        for (int n = 0; n < 20000; n++) total += drive(n);
        System.out.println(total);
    }
}
