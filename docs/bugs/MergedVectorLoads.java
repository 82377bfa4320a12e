// flags: -Xbatch --add-modules=jdk.incubator.vector -XX:-TieredCompilation -XX:CompileThreshold=1 -XX:CompileCommand=quiet -XX:CompileCommand=compileonly,MergedVectorLoads::test
import jdk.incubator.vector.DoubleVector;

public class MergedVectorLoads {
    static final double[] ARRAY = new double[6];
    static int choice;

    static DoubleVector test() {
        if (choice == 0) return DoubleVector.fromArray(DoubleVector.SPECIES_256, ARRAY, 0);
        return DoubleVector.fromArray(DoubleVector.SPECIES_256, ARRAY, 0);
    }

    public static void main(String[] args) {
        for (int n = 0; n < 6; n++) test();
    }
}
