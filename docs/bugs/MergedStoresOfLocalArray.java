// flags: -Xbatch -XX:CompileCommand=quiet -XX:CompileCommand=dontinline,*::pause
public class MergedStoresOfLocalArray {
    int x = 1;

    static void pause() { }

    static int test(int n, MergedStoresOfLocalArray other) {
        int[] a = new int[2];
        for (int i = 0; i != 5; i++) {
            a[0] = (n != 0 ? new MergedStoresOfLocalArray() : other).x;
            a[1]--;
        }
        pause();
        return a[0];
    }

    public static void main(String[] args) {
        for (int n = 0; n < 20000; n++) test(n & 1, new MergedStoresOfLocalArray());
    }
}
