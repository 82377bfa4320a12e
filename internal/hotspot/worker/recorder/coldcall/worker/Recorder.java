package coldcall.worker;

import coldcall.support.Message;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.nio.file.Paths;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.BiConsumer;
import jdk.jfr.Recording;
import jdk.jfr.consumer.RecordedEvent;
import jdk.jfr.consumer.RecordedFrame;
import jdk.jfr.consumer.RecordedStackTrace;
import jdk.jfr.consumer.RecordingFile;

/**
 * Finds where a pass allocates. Under -XX:-UseTLAB, Flight Recorder sees every allocation, with
 * its stack.
 */
public final class Recorder implements BiConsumer<Runnable, Message> {
    /** The first recording throws all compiled code away, so it is made before the experiment. */
    public Recorder() {
        try (Recording recording = new Recording()) {
            recording.start();
        }
    }

    /** Replies with pairs: bytes, and lines that give the class and then the frames, innermost first. */
    @Override
    public void accept(Runnable pass, Message reply) {
        Path file = Paths.get("allocations.jfr");
        Map<String, Long> bytes = new TreeMap<>();
        try (Recording recording = new Recording()) {
            recording.enable("jdk.ObjectAllocationOutsideTLAB").withStackTrace();
            recording.start();
            pass.run();
            recording.stop();
            recording.dump(file);
            for (RecordedEvent event : RecordingFile.readAllEvents(file)) {
                String frames = framesOfPass(event.getStackTrace());
                if (frames != null) {
                    bytes.merge(event.getClass("objectClass").getName() + frames, event.getLong("allocationSize"), Long::sum);
                }
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        bytes.forEach((site, count) -> reply.add(count).add(site));
    }

    /** Returns null for a stack that is not the pass's. */
    private static String framesOfPass(RecordedStackTrace stack) {
        if (stack == null) {
            return null;
        }
        StringBuilder lines = new StringBuilder();
        for (RecordedFrame frame : stack.getFrames()) {
            String type = frame.getMethod().getType().getName();
            if (type.equals("coldcall.worker.Calls")) {
                return lines.toString();
            }
            lines.append('\n').append(String.join("\t", type, frame.getMethod().getName(),
                    Integer.toString(frame.getBytecodeIndex()), Integer.toString(frame.getLineNumber()), frame.getType()));
        }
        return stack.isTruncated() ? lines.toString() : null;
    }
}
