// flags: -Xcomp -XX:-TieredCompilation -XX:CompileCommand=quiet -XX:CompileCommand=compileonly,*::test -XX:PerMethodTrapLimit=0
public class VectorAliasOrder {
    static final double[] A = new double[40];

    static void test(int n) {
        double[] alias = n == 0 ? A : null;
        for (int i = 0; i < 30; i++) {
            A[i] = alias[i];
            alias[i + 2] = alias[i];
        }
    }

    public static void main(String[] args) {
        A[0] = 1;
        test(0);
        System.out.println(java.util.Arrays.hashCode(A));
    }
}
