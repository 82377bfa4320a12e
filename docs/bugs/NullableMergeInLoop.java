// flags: -Xbatch -XX:PerMethodTrapLimit=0
public class NullableMergeInLoop {
    NullableMergeInLoop next;

    static void test() {
        int n = 3;
        while ((n >>= 1) != 0) {
            NullableMergeInLoop unused = (n == 0 ? new NullableMergeInLoop() : new NullableMergeInLoop()).next != null ? null : new NullableMergeInLoop();
        }
    }

    public static void main(String[] args) {
        for (int n = 0; n < 20000; n++) test();
    }
}
