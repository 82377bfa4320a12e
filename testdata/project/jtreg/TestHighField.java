/*
 * @test
 * @library /lib
 * @run main TestHighField
 */

import acme.Bits;

public class TestHighField {
    public static void main(String[] args) {
        int count = 0;
        for (int n = 0; n < 30000; n++) count += Bits.hasHighField(-(n & 1)) ? 1 : 0;
        if (count != 15000) throw new AssertionError(count);
    }
}
