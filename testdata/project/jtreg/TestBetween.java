/*
 * @test
 * @library /lib
 * @run main TestBetween
 */

import acme.Bits;

public class TestBetween {
    public static void main(String[] args) {
        long sum = 0;
        for (int n = 0; n < 4000; n++) sum += Bits.keepIfBetween(n, n * 100000000);
        if (sum != 4006282) throw new AssertionError(sum);
    }
}
