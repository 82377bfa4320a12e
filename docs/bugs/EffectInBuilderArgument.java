// flags: -Xbatch
public class EffectInBuilderArgument {
    static int calls;

    static String counted(String s) {
        calls++;
        return s;
    }

    static void test(int n) {
        try {
            new StringBuilder(counted(n != 0 ? null : "")).toString();
        } catch (RuntimeException e) { }
    }

    public static void main(String[] args) {
        for (int n = 0; n < 20000; n++) test(n & 1);
        System.out.println(calls);
    }
}
