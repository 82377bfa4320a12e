package coldcall.support;

import java.io.DataInputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;

/** A list of fields, read in order. Text is UTF-8, and numbers are decimal text. */
public final class Message {
    private final List<byte[]> fields = new ArrayList<>();
    private int next;

    public Message add(byte[] field) {
        fields.add(field);
        return this;
    }

    public Message add(String field) { return add(field.getBytes(StandardCharsets.UTF_8)); }

    public Message add(long field) { return add(Long.toString(field)); }

    public Message add(boolean field) { return add(Boolean.toString(field)); }

    public boolean hasNext() { return next < fields.size(); }

    public byte[] nextBytes() { return fields.get(next++); }

    public String nextString() { return new String(nextBytes(), StandardCharsets.UTF_8); }

    public int nextInt() { return Integer.parseInt(nextString()); }

    public long nextLong() { return Long.parseLong(nextString()); }

    public boolean nextBoolean() { return Boolean.parseBoolean(nextString()); }

    /** Reads a count, and then that many strings. */
    public List<String> nextStrings() {
        List<String> strings = new ArrayList<>();
        for (int left = nextInt(); left > 0; left--) {
            strings.add(nextString());
        }
        return strings;
    }

    static Message read(DataInputStream in) throws IOException {
        Message message = new Message();
        for (int left = in.readInt(); left > 0; ) {
            byte[] field = new byte[in.readInt()];
            in.readFully(field);
            message.add(field);
            left -= Integer.BYTES + field.length;
        }
        return message;
    }

    byte[] frame() {
        int size = 0;
        for (byte[] field : fields) {
            size += Integer.BYTES + field.length;
        }
        ByteBuffer frame = ByteBuffer.allocate(Integer.BYTES + size).putInt(size);
        for (byte[] field : fields) {
            frame.putInt(field.length).put(field);
        }
        return frame.array();
    }
}
