// flags: -Xbatch
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;

public class ByteOfViewedInt {
    static final VarHandle INTS = MethodHandles.byteArrayViewVarHandle(int[].class, ByteOrder.LITTLE_ENDIAN);

    static byte[] test() {
        byte[] bytes = new byte[4];
        INTS.set(bytes, 0, 500);
        bytes[0] = 0;
        return bytes;
    }

    public static void main(String[] args) {
        long sum = 0;
        for (int n = 0; n < 50000; n++) sum += test()[1];
        System.out.println(sum);
    }
}
