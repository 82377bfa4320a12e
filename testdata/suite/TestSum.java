/*
 * @test
 * @summary A sum over a range equals its closed form.
 * @run main/othervm -Xbatch TestSum 1000
 */
public class TestSum {
    static long sum(int n) {
        long total = 0;
        for (int i = 1; i <= n; i++) total += i;
        return total;
    }

    public static void main(String[] args) {
        int limit = args.length > 0 ? Integer.parseInt(args[0]) : 100;
        for (int n = 0; n < limit; n++) {
            if (sum(n) != (long) n * (n + 1) / 2) throw new AssertionError("wrong sum for " + n);
        }
    }
}
