// Which thread comes first depends on how fast the work is.
public class WorkOrSleep {
    static int mix(int x) { return x * 31 ^ x >>> 3; }

    static long work(int n) {
        long sum = 0;
        for (int i = 0; i < n; i++) sum += mix(i);
        return sum;
    }

    public static void main(String[] args) throws Exception {
        Thread worker = new Thread(() -> System.out.println(work(20_000_000)));
        worker.start();
        Thread.sleep(200);
        System.out.println("awake");
        worker.join();
    }
}
