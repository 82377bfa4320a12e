// A buffer shows which of two NaNs an addition has kept.
import java.nio.ByteBuffer;

public class NanInBuffer {
    static double add(double a, double b) { return b + a; }

    public static void main(String[] args) throws Exception {
        double a = Double.longBitsToDouble(0x7ff8000000000001L), b = Double.longBitsToDouble(0x7ff8000000000002L);
        ByteBuffer buffer = ByteBuffer.allocate(16);
        for (int i = 0; i < 30000; i++) buffer.putDouble(0, add(a, b)).putDouble(8, add(b, a) * add(a, b));
        System.out.println(buffer.getLong(0) + " " + buffer.getLong(8));
    }
}
