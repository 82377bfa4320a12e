package coldcall.worker;

import java.io.OutputStream;
import java.io.PrintStream;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.Arrays;

/** Sums up what a program returns, throws and prints, leaving out what Java allows to vary. */
final class Digest {
    private long hash;
    private boolean exhausted;

    void add(long value) { hash = (Long.rotateLeft(hash, 5) ^ value) * 0x9e3779b97f4a7c15L + 1; }

    void addObject(Object value) {
        exhausted |= value instanceof VirtualMachineError;
        add(hashOf(value));
    }

    /** Runs none of the program's code, which would change its profile. */
    private static int hashOf(Object value) {
        if (value instanceof String || value instanceof Integer || value instanceof Long || value instanceof Double
                || value instanceof Float || value instanceof Boolean || value instanceof Character
                || value instanceof Short || value instanceof Byte) {
            return value.hashCode();
        }
        if (value instanceof int[]) {
            return Arrays.hashCode((int[]) value);
        }
        if (value instanceof long[]) {
            return Arrays.hashCode((long[]) value);
        }
        if (value instanceof double[]) {
            return Arrays.hashCode((double[]) value);
        }
        if (value instanceof byte[]) {
            return Arrays.hashCode((byte[]) value);
        }
        String name = value == null ? "" : value.getClass().getName();
        return name.indexOf('/') < 0 ? name.hashCode() : 0; // A lambda's class has an address in its name.
    }

    /** Adds the state that a method with no result works on. The JVM lists fields in no fixed order. */
    void addStatics(Class<?> type) {
        long sum = 0;
        for (Field field : type.getDeclaredFields()) {
            if (Modifier.isStatic(field.getModifiers())) {
                try {
                    field.setAccessible(true);
                    sum += (long) field.getName().hashCode() * hashOf(field.get(null));
                } catch (IllegalAccessException | RuntimeException closed) {
                    return; // The class is the JDK's.
                }
            }
        }
        add(sum);
    }

    /** Digests System.out and drops System.err, which leaves the real ones to the JVM's logs. */
    void captureOutput() {
        System.setOut(new PrintStream(new OutputStream() {
            @Override
            public void write(int b) { add(b); }
        }, true));
        System.setErr(new PrintStream(new OutputStream() {
            @Override
            public void write(int b) { }
        }));
    }

    /** Where the stack or the heap ran out, the text equals no other. */
    @Override
    public String toString() { return Long.toHexString(exhausted ? System.nanoTime() : hash); }
}
