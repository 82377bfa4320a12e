// flags: -Xbatch -XX:UseAVX=2 --add-modules=jdk.incubator.vector
import jdk.incubator.vector.LongVector;
import jdk.incubator.vector.VectorOperators;

public class MinimumOfVectorAndItself {
    static void test(long[] values) {
        LongVector vector = LongVector.fromArray(LongVector.SPECIES_128, values, 0);
        vector.lanewise(VectorOperators.MIN, vector).intoArray(values, 2);
    }

    public static void main(String[] args) {
        for (int n = 0; n < 20000; n++) test(new long[4]);
    }
}
