// flags: -Xbatch -XX:-TieredCompilation -XX:CompileCommand=quiet -XX:CompileCommand=compileonly,*::test
public class MergedLock {
    static int held;

    static void test(int n) {
        Object lock = new Object();
        for (int i = 0; i < 1; i += 3) {
            synchronized (n != 0 ? new Object() : lock) {
                held = Thread.holdsLock(lock) ? 1 : 0;
            }
        }
    }

    public static void main(String[] args) {
        for (int n = 0; n < 20000; n++) test(n & 1);
        test(0);
        System.out.println(held);
    }
}
