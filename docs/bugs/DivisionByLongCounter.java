// flags: -Xcomp -XX:-TieredCompilation -XX:CompileCommand=quiet -XX:CompileCommand=compileonly,*::test -XX:PerMethodTrapLimit=0 -XX:+UnlockDiagnosticVMOptions -XX:+StressGCM -XX:+StressIGVN -XX:StressSeed=1360771913
public class DivisionByLongCounter {
    static void test() {
        int[] a = new int[100];
        for (long i = 3; i > 0; i--) a[0] = (int) (1 % i);
    }

    public static void main(String[] args) { test(); }
}
