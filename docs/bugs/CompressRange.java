// flags: -Xbatch
public class CompressRange {
    static int test(int mask) { return Integer.compress(-8388608, mask) <= -64 ? 1 : 0; }

    public static void main(String[] args) {
        int sum = 0;
        for (int n = 0; n < 20000; n++) sum += test(-(n & 1));
        System.out.println(sum);
    }
}
