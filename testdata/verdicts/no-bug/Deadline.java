// Compiled code meets a deadline that the interpreter misses.
public class Deadline {
    static int mix(int x) { return x * 31 ^ x >>> 3; }

    static long work(int n) {
        long sum = 0;
        for (int i = 0; i < n; i++) sum += mix(i);
        return sum;
    }

    public static void main(String[] args) throws Exception {
        long start = System.nanoTime();
        long sum = work(12_000_000);
        System.out.println(sum + (System.nanoTime() - start < 120_000_000 ? " in time" : " late"));
    }
}
