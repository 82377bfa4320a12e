// flags: -Xcomp -XX:-TieredCompilation -XX:CompileCommand=quiet -XX:CompileCommand=compileonly,*::test
public class UnsignedLoopExit {
    static int test() {
        int n = 2;
        for (int i = 0; Integer.compareUnsigned(i, Integer.MIN_VALUE) < 0 && n-- > 0; i++) { }
        return n;
    }

    public static void main(String[] args) {
        Integer.compareUnsigned(0, 0);
        System.out.println(test());
    }
}
