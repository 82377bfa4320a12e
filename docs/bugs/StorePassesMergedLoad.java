// flags: -Xbatch -XX:-TieredCompilation -XX:CompileCommand=quiet -XX:CompileCommand=compileonly,*::test -XX:-DoEscapeAnalysis
public class StorePassesMergedLoad {
    int x;

    static int test(int n) {
        StorePassesMergedLoad a = new StorePassesMergedLoad();
        StorePassesMergedLoad b = new StorePassesMergedLoad();
        n = ((n & 1) != 0 ? b : a).x;
        b.x = 1;
        return n;
    }

    public static void main(String[] args) {
        for (int n = 0; n < 20000; n++) test(n);
        System.out.println(test(1));
    }
}
