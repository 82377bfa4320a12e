// flags: -Xbatch
import java.util.Arrays;

public class ProductOfMaskedLongs {
    static void test(long[] a, long[] b) {
        for (int i = 0; i < a.length; i++) b[i] = (a[i] & 3) * (a[i] & Long.MIN_VALUE);
    }

    public static void main(String[] args) {
        long[] a = new long[400], b = new long[400];
        Arrays.fill(a, -1);
        for (int n = 0; n < 20000; n++) test(a, b);
        System.out.println(b[200]);
    }
}
