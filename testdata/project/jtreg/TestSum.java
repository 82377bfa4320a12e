/*
 * @test
 * @library /lib
 * @run main TestSum
 */

import acme.Bits;

public class TestSum {
    public static void main(String[] args) {
        for (int n = 0; n < 4000; n++) {
            if (Bits.sum(10) != 45) throw new AssertionError(n);
        }
    }
}
