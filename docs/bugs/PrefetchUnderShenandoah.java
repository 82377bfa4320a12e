// flags: -Xbatch -XX:+UseShenandoahGC -XX:AllocatePrefetchStyle=3
public class PrefetchUnderShenandoah {
    static Object[] kept = {"a"};

    static void test(int length) {
        for (int i = 0; i < length; i++) {
            if (kept[0] != null) kept[0] = i == 1 ? new int[length] : new Object();
        }
    }

    public static void main(String[] args) {
        for (int n = 0; n < 20000; n++) test(n & 3);
        System.out.println(kept.length);
    }
}
