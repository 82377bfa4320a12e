// flags: -Xbatch -XX:PerMethodTrapLimit=0
import java.util.Arrays;

public class CopyOfEmptyArray {
    static int[] other = new int[0];

    static int test() {
        Arrays.copyOf(new int[0], 1);
        Object[] a = new String[1];
        try {
            a[0] = other;
        } catch (RuntimeException e) { }
        return a[0] == null ? 0 : 1;
    }

    public static void main(String[] args) {
        for (int n = 0; n < 20000; n++) test();
    }
}
