// flags: -Xbatch -XX:VerifyConstraintCasts=2 -XX:+StressGCM -XX:StressSeed=1 -XX:ArrayOperationPartialInlineSize=32
public class PartlyInlinedCopy {
    static byte[] to = new byte[100];

    static void test(byte[] from, int length) { System.arraycopy(from, 0, to, 0, length); }

    public static void main(String[] args) {
        for (int n = 0; n < 20000; n++) test(new byte[100], n % 100);
    }
}
