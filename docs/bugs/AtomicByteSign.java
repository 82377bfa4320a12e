// flags: -Xbatch
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;

public class AtomicByteSign {
    static final VarHandle BYTES = MethodHandles.arrayElementVarHandle(byte[].class);

    static long test(int n) { return (byte) BYTES.compareAndExchange(new byte[9], 2, (byte) (n * 101L), (byte) 0); }

    public static void main(String[] args) {
        long sum = 0;
        for (int n = 0; n < 20000; n++) sum += test(n);
        System.out.println(sum);
    }
}
