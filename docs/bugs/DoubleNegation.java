// flags: -Xcomp -XX:-TieredCompilation -XX:CompileCommand=quiet -XX:CompileCommand=compileonly,*::test
public class DoubleNegation {
    static float test(float f) { return 0 - (0 - f); }

    public static void main(String[] args) {
        float last = 0;
        for (int n = 0; n < 20000; n++) last = test(-0.0f);
        System.out.println(Float.floatToIntBits(last));
    }
}
