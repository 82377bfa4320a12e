// flags: -Xcomp -XX:-TieredCompilation -XX:CompileCommand=quiet -XX:CompileCommand=compileonly,*::test
public class SignedAndUnsignedTest {
    static int test(int a, int b) {
        if (a + Integer.MIN_VALUE >= b + Integer.MIN_VALUE || b >= a) a = 0;
        return a;
    }

    public static void main(String[] args) {
        long sum = 0;
        for (int n = 0; n < 20000; n++) sum += test(n, n * 100000000);
        System.out.println(sum);
    }
}
