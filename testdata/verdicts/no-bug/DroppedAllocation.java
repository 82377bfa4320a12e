// Compiled code need not make an array that nothing uses.
public class DroppedAllocation {
    static boolean fits(int length) {
        try {
            long[] unused = new long[length];
            return true;
        } catch (OutOfMemoryError e) {
            return false;
        }
    }

    public static void main(String[] args) throws Exception {
        for (int i = 0; i < 30000; i++) fits(1);
        System.out.println(fits(1 << 28));
    }
}
