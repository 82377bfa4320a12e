package coldcall.support;

import java.io.BufferedInputStream;
import java.io.DataInputStream;
import java.io.EOFException;
import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.util.ArrayDeque;
import java.util.Queue;

/** A helper's end of the pipe to coldcall. The JVM halts when coldcall closes its end. */
public final class Wire {
    private static final int BROKEN = 70;

    private final DataInputStream in;
    private final OutputStream out;
    private final Queue<Message> requests = new ArrayDeque<>();

    private Wire() throws IOException {
        in = new DataInputStream(new BufferedInputStream(new FileInputStream("/dev/fd/3"), 1 << 16));
        out = new FileOutputStream("/dev/fd/4");
    }

    public static Wire open() throws IOException {
        Wire wire = new Wire();
        // A thread of its own sees the end of input even while a request never ends.
        Thread reader = new Thread("coldcall-wire") {
            @Override
            public void run() { wire.readAll(); }
        };
        reader.setDaemon(true);
        reader.start();
        return wire;
    }

    /** Waits for the next message. An interrupt that tested code left behind is dropped. */
    public Message receive() {
        synchronized (requests) {
            while (requests.isEmpty()) {
                try {
                    requests.wait();
                } catch (InterruptedException dropped) {
                    continue;
                }
            }
            return requests.remove();
        }
    }

    public void send(Message message) {
        byte[] frame = message.frame();
        try {
            synchronized (out) {
                out.write(frame);
            }
        } catch (IOException closed) {
            Runtime.getRuntime().halt(0);
        }
    }

    private void readAll() {
        int status = BROKEN;
        try {
            while (true) {
                Message message = Message.read(in);
                synchronized (requests) {
                    requests.add(message);
                    requests.notify();
                }
            }
        } catch (EOFException closed) {
            status = 0;
        } catch (IOException | RuntimeException | Error e) {
            e.printStackTrace();
        } finally {
            Runtime.getRuntime().halt(status);
        }
    }
}
