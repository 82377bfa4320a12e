// flags: -Xbatch
public class VectorHalfFloat {
    static void test(float[] a) {
        for (int i = 0; i < a.length; i += 2) {
            a[i] = Float.float16ToFloat((short) a[i]);
            a[i + 1] = Float.float16ToFloat((short) a[i + 1]);
        }
    }

    public static void main(String[] args) {
        float[] a = new float[200];
        for (int n = 0; n < 5000; n++) {
            for (int i = 0; i < a.length; i++) a[i] = i;
            test(a);
        }
        System.out.println(java.util.Arrays.hashCode(a));
    }
}
