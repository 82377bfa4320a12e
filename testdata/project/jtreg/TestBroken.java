/*
 * @test
 * @library /lib
 * @run main TestBroken
 */

import acme.Bits;

public class TestBroken {
    public static void main(String[] args) {
        if (Bits.sum(10) != 44) throw new AssertionError("broken");
    }
}
