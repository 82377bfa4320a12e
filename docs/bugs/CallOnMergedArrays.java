// flags: -Xcomp -XX:-TieredCompilation -XX:CompileCommand=quiet -XX:CompileCommand=compileonly,*::test
public class CallOnMergedArrays {
    interface Task { void run(); }

    static class Idle implements Task {
        public void run() { }
    }

    static int[] ints;
    static long[] longs;

    static void test(int n) { ((Task) (0 < n ? ints : longs)).run(); }

    public static void main(String[] args) {
        new Idle();
        try {
            test(0);
        } catch (NullPointerException e) { }
    }
}
