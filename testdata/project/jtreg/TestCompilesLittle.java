/*
 * @test
 * @library /lib
 * @run main TestCompilesLittle
 */

import acme.Bits;

public class TestCompilesLittle {
    public static void main(String[] args) {
        for (int n = 0; n < 4000; n++) Bits.sum(10);
        if (java.lang.management.ManagementFactory.getRuntimeMXBean().getInputArguments().contains("-XX:-TieredCompilation")) {
            throw new AssertionError("it asserts on how the JVM compiles");
        }
    }
}
