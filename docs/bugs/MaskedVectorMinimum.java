// flags: -Xbatch --add-modules=jdk.incubator.vector
import jdk.incubator.vector.ByteVector;
import jdk.incubator.vector.VectorOperators;

public class MaskedVectorMinimum {
    static byte[] a = new byte[30], b = new byte[30];

    static ByteVector load(byte[] bytes) { return ByteVector.fromArray(ByteVector.SPECIES_128, bytes, 0); }

    static long test() {
        return load(a).lanewise(VectorOperators.MIN, load(b), load(a).lt((byte) 0)).reduceLanesToLong(VectorOperators.ADD);
    }

    public static void main(String[] args) {
        long sum = 0;
        for (int n = 0; n < 20000; n++) sum += test();
        System.out.println(sum);
    }
}
