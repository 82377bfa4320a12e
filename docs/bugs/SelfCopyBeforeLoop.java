// flags: -Xbatch -XX:-TieredCompilation -XX:CompileCommand=quiet -XX:CompileCommand=compileonly,*::test -XX:-ReduceFieldZeroing
public class SelfCopyBeforeLoop {
    static int test(int n) {
        int[] a = new int[8];
        System.arraycopy(a, 0, a, 0, 2);
        for (int i = 0; i < n; i++) a[0] = 0;
        if (n != 0) { }
        return a[1];
    }

    public static void main(String[] args) {
        for (int n = 0; n < 20000; n++) test(1);
    }
}
