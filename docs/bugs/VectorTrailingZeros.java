// flags: -Xbatch
public class VectorTrailingZeros {
    static void test(byte[] b) {
        for (int i = 383; i >= 11; i--) b[i] = (byte) Integer.numberOfTrailingZeros(b[i]);
    }

    public static void main(String[] args) {
        byte[] b = null;
        for (int n = 0; n < 5000; n++) test(b = new byte[400]);
        System.out.println(b[200]);
    }
}
