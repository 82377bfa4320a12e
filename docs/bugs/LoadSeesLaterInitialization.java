// flags: -Xcomp -XX:-TieredCompilation -XX:CompileCommand=quiet -XX:CompileCommand=compileonly,*::test
public class LoadSeesLaterInitialization {
    static int test(int n) {
        int seen = 0;
        for (int i = 3; i > 0; i--) {
            int[] a = new int[4];
            seen = a[n + 2];
            a[2] = 1;
        }
        return seen;
    }

    public static void main(String[] args) { System.out.println(test(0)); }
}
