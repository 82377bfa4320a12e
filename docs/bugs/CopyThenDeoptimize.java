// flags: -Xbatch -XX:-TieredCompilation -XX:CompileCommand=quiet -XX:CompileCommand=compileonly,*::test
public class CopyThenDeoptimize {
    static int test(boolean cold) {
        int[] source = new int[20];
        int[] copy = new int[16];
        System.arraycopy(source, 5, copy, 1, 15);
        source[18] = 1;
        if (cold) { }
        return copy[14];
    }

    public static void main(String[] args) {
        for (int n = 0; n < 20000; n++) test(false);
        System.out.println(test(true));
    }
}
