// Without an argument it prints its usage and returns.
public class PrintsUsage {
    static int mix(int x) { return x * 31 ^ x >>> 3; }

    static long work(int n) {
        long sum = 0;
        for (int i = 0; i < n; i++) sum += mix(i);
        return sum;
    }

    public static void main(String[] args) throws Exception {
        if (args.length == 0) {
            System.out.println("usage: PrintsUsage CALLS");
            return;
        }
        System.out.println(work(Integer.parseInt(args[0])));
    }
}
