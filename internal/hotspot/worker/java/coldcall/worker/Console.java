package coldcall.worker;

import java.io.ByteArrayInputStream;
import java.io.FileNotFoundException;
import java.io.FileOutputStream;
import java.io.OutputStream;
import java.io.PrintStream;
import java.io.UnsupportedEncodingException;

/** The program's standard streams. It can close them and leave the JVM's own intact. */
final class Console {
    private final Tap out = new Tap(System.out);
    private final Tap err;

    Console() throws FileNotFoundException {
        // The JVM's own log is on standard error, so coldcall names a file for the program's.
        String path = System.clearProperty("coldcall.stderr");
        err = new Tap(path == null ? System.err : new PrintStream(new FileOutputStream(path, true)));
    }

    /** Gets rid of what an earlier program left behind. */
    void reset() {
        out.sink.flush();
        out.afterLine = null;
        renew(false);
    }

    void renew(boolean muted) {
        System.setIn(new ByteArrayInputStream(new byte[0]));
        System.setOut(out.newStream(muted));
        System.setErr(err.newStream(muted));
    }

    void afterEachLine(Runnable listener) { out.afterLine = listener; }

    static final class Tap extends OutputStream {
        final PrintStream sink;
        Runnable afterLine;
        private boolean muted;

        Tap(PrintStream sink) { this.sink = sink; }

        PrintStream newStream(boolean mute) {
            muted = mute;
            try {
                return new PrintStream(this, false, "UTF-8");
            } catch (UnsupportedEncodingException impossible) {
                throw new AssertionError(impossible);
            }
        }

        @Override
        public void write(int b) {
            if (!muted) {
                sink.write(b);
            }
        }

        @Override
        public void write(byte[] bytes, int offset, int length) {
            if (!muted) {
                sink.write(bytes, offset, length);
            }
            if (afterLine != null && length > 0 && bytes[offset + length - 1] == '\n') {
                afterLine.run();
            }
        }

        @Override
        public void flush() { sink.flush(); }

        @Override
        public void close() { flush(); }
    }
}
