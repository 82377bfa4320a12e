// flags: -Xcomp -XX:-TieredCompilation -XX:CompileCommand=quiet -XX:CompileCommand=compileonly,DeadUseAfterRangeTests::test
public class DeadUseAfterRangeTests {
    static void test(int a, int b) {
        if (b >= 1 || b <= Math.min(a, 0)) {
            while (a > 0) {
                for (; a < 0; a++) { }
            }
        }
    }

    public static void main(String[] args) { test(Math.min(0, 1), 0); }
}
