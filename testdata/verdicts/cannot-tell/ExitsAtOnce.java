// Without a variable it exits with a status of its own.
public class ExitsAtOnce {
    static int mix(int x) { return x * 31 ^ x >>> 3; }

    static long work(int n) {
        long sum = 0;
        for (int i = 0; i < n; i++) sum += mix(i);
        return sum;
    }

    public static void main(String[] args) throws Exception {
        if (System.getenv("NO_SUCH_VARIABLE") == null) System.exit(64);
        System.out.println(work(30000));
    }
}
