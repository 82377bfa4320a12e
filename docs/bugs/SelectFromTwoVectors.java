// flags: -Xbatch --add-modules=jdk.incubator.vector
import jdk.incubator.vector.DoubleVector;

public class SelectFromTwoVectors {
    static double test(double[] values) {
        DoubleVector vector = DoubleVector.fromArray(DoubleVector.SPECIES_256, values, 0);
        return vector.selectFrom(vector, vector).lane(0);
    }

    public static void main(String[] args) {
        double[] values = {-4294967294.0, 1, 2, 3};
        double last = 0;
        for (int n = 0; n < 50000; n++) last = test(values);
        System.out.println(last);
    }
}
