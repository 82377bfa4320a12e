// flags: -Xcomp -XX:-TieredCompilation -XX:CompileCommand=quiet -XX:CompileCommand=compileonly,HalfFloatIntoByte::test
public class HalfFloatIntoByte {
    static byte[] bytes = new byte[400];

    static void test() {
        for (int n = 8; n < 200; n++) bytes[n] = (byte) Float.floatToFloat16(n);
    }

    public static void main(String[] args) {
        Float.floatToFloat16(0);
        test();
        System.out.println(java.util.Arrays.hashCode(bytes));
    }
}
