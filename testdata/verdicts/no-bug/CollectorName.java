// The plan chooses the collector.
import java.lang.management.ManagementFactory;

public class CollectorName {
    static int mix(int x) { return x * 31 ^ x >>> 3; }

    static long work(int n) {
        long sum = 0;
        for (int i = 0; i < n; i++) sum += mix(i);
        return sum;
    }

    public static void main(String[] args) throws Exception {
        System.out.println(work(30000) + " " + ManagementFactory.getGarbageCollectorMXBeans().get(0).getName());
    }
}
