package coldcall.lab;

import coldcall.support.Message;
import coldcall.support.Wire;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.function.BiConsumer;

/** Makes the steps of an experiment, one a request. A reply starts with "ok" or "error". */
public final class Lab {
    private Program program;
    private Calls calls;
    private Compilations compilations;
    private BiConsumer<Runnable, Message> recorder;

    public static void main(String[] args) throws IOException {
        Wire wire = Wire.open();
        Lab lab = new Lab();
        while (true) {
            Message reply = new Message().add("ok");
            try {
                lab.serve(wire.receive(), reply);
            } catch (Exception | Error e) {
                reply = new Message().add("error").add(e.toString());
            }
            wire.send(reply);
        }
    }

    private void serve(Message request, Message reply) throws Exception {
        String step = request.nextString();
        switch (step) {
            case "class": reply.add(classFile(request.nextString())); break;
            case "load": load(request); break;
            case "warm": calls.warmUp(request.nextInt()); break;
            case "measure": reply.add(calls.measure()).add(calls.digest()); break;
            case "time": time(reply); break;
            case "start-recorder": startRecorder(); break;
            case "record": record(request.nextInt(), reply); break;
            case "profile": profile(request); break;
            case "mark": compilations.mark(request.nextStrings(), request.nextStrings()); break;
            case "compile": reply.add(compilations.compile(program.find(request.nextString()), request.nextString())); break;
            case "stop-profiling": compilations.stopProfiling(); break;
            case "settle": compilations.settle(); break;
            case "deoptimize": compilations.deoptimize(); break;
            default: throw new IllegalArgumentException("no step " + step);
        }
    }

    private void load(Message request) throws Exception {
        Digest digest = new Digest();
        digest.captureOutput();
        program = new Program(request.nextStrings(), request.nextStrings(), request.nextStrings());
        calls = new Calls(program, request.nextString(), request.nextInt(), request.nextBytes(), digest);
    }

    private void profile(Message request) throws ClassNotFoundException {
        compilations = new Compilations(program, program.find(request.nextString()), request.nextInt(), request.nextBoolean());
        compilations.startProfiling();
    }

    private void time(Message reply) {
        compilations.compileHarness(calls.loopMethods());
        for (long nanoseconds : calls.time()) {
            reply.add(nanoseconds);
        }
    }

    /** The recorder is compiled apart, since not every JDK has Flight Recorder. */
    @SuppressWarnings("unchecked")
    private void startRecorder() throws ReflectiveOperationException {
        Compilations.allow(false);
        recorder = (BiConsumer<Runnable, Message>) Class.forName("coldcall.lab.Recorder").getConstructor().newInstance();
    }

    private void record(int count, Message reply) {
        recorder.accept(() -> {
            calls.pass(count);
            Compilations.allow(true);
        }, reply);
    }

    /** Returns no bytes for a class that has no file. */
    private static byte[] classFile(String name) throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (InputStream in = ClassLoader.getSystemResourceAsStream(name.replace('.', '/') + ".class")) {
            byte[] buffer = new byte[1 << 16];
            for (int size; in != null && (size = in.read(buffer)) > 0; ) {
                bytes.write(buffer, 0, size);
            }
        }
        return bytes.toByteArray();
    }
}
