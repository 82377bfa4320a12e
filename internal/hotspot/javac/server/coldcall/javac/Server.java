package coldcall.javac;

import coldcall.support.Message;
import coldcall.support.Wire;
import java.io.IOException;

/**
 * Answers requests to compile, attribute or parse. A reply starts with "ok", with "error" and the
 * complaint, or with "failed" and the trouble, after which this JVM is not to be trusted.
 */
public final class Server {
    private Server() { }

    public static void main(String[] args) throws IOException {
        Wire wire = Wire.open();
        Javac javac = new Javac();
        while (true) {
            wire.send(answer(javac, wire.receive()));
        }
    }

    private static Message answer(Javac javac, Message request) {
        try {
            String verb = request.nextString();
            Source source = new Source(request.nextString(), request.nextString());
            switch (verb) {
                case "compile":
                    return javac.compile(source, request.nextStrings(), request.nextStrings());
                case "attribute":
                    return javac.attribute(source, request.nextStrings(), request.nextStrings());
                default:
                    return javac.spans(source);
            }
        } catch (IOException | RuntimeException | Error e) {
            Throwable cause = e;
            while (cause.getCause() != null) {
                cause = cause.getCause();
            }
            return new Message().add("failed").add(cause.toString());
        }
    }
}
