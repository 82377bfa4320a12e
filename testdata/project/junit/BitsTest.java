import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import acme.Bits;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;

class BitsTest {
    @Test
    void highField() {
        int count = 0;
        for (int n = 0; n < 30000; n++) count += Bits.hasHighField(-(n & 1)) ? 1 : 0;
        assertEquals(15000, count);
    }

    @Test
    void exchange() {
        long sum = 0;
        for (int n = 0; n < 4000; n++) sum += Bits.exchange(new byte[] {0, 0, -3}, n & 7);
        assertEquals(-12000, sum);
    }

    @Test
    void between() {
        long sum = 0;
        for (int n = 0; n < 4000; n++) sum += Bits.keepIfBetween(n, n * 100000000);
        assertEquals(4006282, sum);
    }

    @Test
    void sum() {
        for (int n = 0; n < 4000; n++) assertEquals(45, Bits.sum(10));
    }

    @Test
    void broken() { assertEquals(44, Bits.sum(10)); }

    /** Fails in every second run. */
    @Test
    void flaky() throws Exception {
        Path mark = Path.of("flaky.mark");
        assertTrue(Files.deleteIfExists(mark) || Files.createFile(mark) == null);
    }
}
