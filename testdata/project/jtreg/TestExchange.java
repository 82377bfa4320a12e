/*
 * @test
 * @library /lib
 * @run main TestExchange
 */

import acme.Bits;

public class TestExchange {
    public static void main(String[] args) {
        long sum = 0;
        for (int n = 0; n < 4000; n++) sum += Bits.exchange(new byte[] {0, 0, -3}, n & 7);
        if (sum != -12000) throw new AssertionError(sum);
    }
}
