// flags: -Xbatch
public class UnrolledXorReduction {
    static int test(int[] a) {
        int parity = 0;
        for (int i = 0; i < 261; i += 3) {
            parity ^= a[i] & 1;
            parity ^= a[i + 1] & 1;
            parity ^= a[i + 2] & 1;
        }
        return parity;
    }

    public static void main(String[] args) {
        int odd = 0;
        for (int n = 0; n < 5000; n++) {
            int[] a = new int[280];
            a[n % 261] = 1;
            odd += test(a);
        }
        System.out.println(odd);
    }
}
