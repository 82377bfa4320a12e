// flags: -Xbatch --add-modules=jdk.incubator.vector
import java.util.Arrays;
import jdk.incubator.vector.ShortVector;

public class MaskedStoreOfChars {
    static void test(short[] from, char[] to) {
        ShortVector v = ShortVector.fromArray(ShortVector.SPECIES_64, from, 0);
        v.intoCharArray(to, 0, v.lt((short) 1));
    }

    public static void main(String[] args) {
        char[] to = new char[8];
        for (int n = 0; n < 20000; n++) {
            Arrays.fill(to, 'a');
            test(new short[] {1, 0, 0, 0}, to);
        }
        System.out.println((int) to[4]);
    }
}
