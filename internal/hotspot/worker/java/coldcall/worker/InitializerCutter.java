package coldcall.worker;

import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;

/**
 * Cuts the static initializer out of a class file. Such a class counts as initialized, as the
 * compilers demand of a root's class, though none of its code has run.
 */
final class InitializerCutter {
    private static final int UTF8 = 1;
    private static final int LONG = 5;
    private static final int DOUBLE = 6;
    /** The size of a constant after its tag, by tag. */
    private static final int[] CONSTANT_SIZES = {0, 0, 0, 4, 4, 8, 8, 2, 2, 4, 4, 4, 4, 0, 0, 3, 2, 4, 4, 2, 2};
    private static final int HEADER_SIZE = 8;
    private static final String INITIALIZER = "<clinit>";

    private final byte[] bytes;
    private final ByteBuffer file;
    private int at = HEADER_SIZE;

    private InitializerCutter(byte[] bytes) {
        this.bytes = bytes;
        file = ByteBuffer.wrap(bytes);
    }

    static byte[] cut(byte[] bytes) {
        try {
            return new InitializerCutter(bytes).withoutInitializer();
        } catch (IndexOutOfBoundsException | NegativeArraySizeException e) {
            throw new ClassFormatError("a corrupt class file");
        }
    }

    private byte[] withoutInitializer() {
        boolean[] namesInitializer = readPool();
        at += 6; // The flags, the class and its superclass.
        int interfaces = u2();
        at += 2 * interfaces;
        for (int fields = u2(); fields > 0; fields--) {
            skipMember();
        }
        int countAt = at;
        int methods = u2();
        for (int i = 0; i < methods; i++) {
            int start = at;
            if (namesInitializer[skipMember()]) {
                ByteBuffer rest = ByteBuffer.wrap(new byte[bytes.length - (at - start)]);
                rest.put(bytes, 0, start).put(bytes, at, bytes.length - at).putChar(countAt, (char) (methods - 1));
                return rest.array();
            }
        }
        return bytes;
    }

    private boolean[] readPool() {
        boolean[] namesInitializer = new boolean[u2()];
        for (int i = 1; i < namesInitializer.length; i++) {
            int tag = bytes[at++];
            int size = tag == UTF8 ? u2() : CONSTANT_SIZES[tag];
            namesInitializer[i] = tag == UTF8 && size == INITIALIZER.length()
                    && new String(bytes, at, size, StandardCharsets.ISO_8859_1).equals(INITIALIZER);
            at += size;
            if (tag == LONG || tag == DOUBLE) {
                i++;
            }
        }
        return namesInitializer;
    }

    /** Skips a field or a method, and returns the index of its name. */
    private int skipMember() {
        u2();
        int name = u2();
        u2();
        for (int attributes = u2(); attributes > 0; attributes--) {
            u2();
            at += Integer.BYTES + file.getInt(at);
        }
        return name;
    }

    private int u2() {
        at += 2;
        return file.getChar(at - 2);
    }
}
