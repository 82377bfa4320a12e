// flags: -Xcomp -XX:-TieredCompilation -XX:CompileCommand=quiet -XX:CompileCommand=compileonly,*::test -XX:-DoEscapeAnalysis
public class StoreBeforeUnusedArray {
    static int test(int n) {
        int[] a = {0, 0};
        n &= 4;
        while (n-- > 0) {
            a[1] = 1;
            Object unused = new int[0];
        }
        return a[1];
    }

    public static void main(String[] args) { System.out.println(test(31)); }
}
