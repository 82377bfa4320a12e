// A log of times is no result.
public class TimesOnStderr {
    static int mix(int x) { return x * 31 ^ x >>> 3; }

    static long work(int n) {
        long sum = 0;
        for (int i = 0; i < n; i++) sum += mix(i);
        return sum;
    }

    public static void main(String[] args) throws Exception {
        long start = System.nanoTime();
        System.out.println(work(3_000_000));
        System.err.println("took " + (System.nanoTime() - start) / 100_000_000 + " tenths of a second");
    }
}
