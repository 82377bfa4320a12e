package coldcall.worker;

import coldcall.support.Message;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiConsumer;

/** The steps that warm one method of the open program up, compile it once and measure the code. */
final class Experiment {
    private final ClassLoader loader;
    private final List<Class<?>> classes = new ArrayList<>();
    private Calls calls;
    private Tiers tiers;
    private BiConsumer<Runnable, Message> recorder;

    Experiment(ClassLoader loader) { this.loader = loader; }

    Reply perform(Message step, Message results) throws ReflectiveOperationException {
        switch (step.nextString()) {
            case "start-recorder": startRecorder(); break;
            case "load": load(step); break;
            case "start-profiling": startProfiling(step); break;
            case "call": warmUp(step.nextInt()); break;
            case "stop-profiling": tiers.stopProfiling(); break;
            case "compile": results.add(tiers.compile(new Order(loader, step))); break;
            case "settle": tiers.settle(); break;
            case "deoptimize": tiers.deoptimize(); break;
            case "measure": results.add(calls.measure(this::repair)).add(calls.digest(classes)); break;
            case "time": time(results); break;
            case "record": record(step.nextInt(), results); break;
            default: throw new IllegalArgumentException("unknown step");
        }
        return Reply.DONE;
    }

    /** A compiler takes a class as unloaded until the program's loader has been asked for it. */
    private void load(Message step) throws ReflectiveOperationException {
        Digest digest = new Digest();
        digest.captureOutput();
        for (String referenced : step.nextStrings()) {
            tryToLoad(referenced, false);
        }
        for (String own : step.nextStrings()) {
            Class<?> type = tryToLoad(own, true);
            if (type != null) {
                classes.add(type);
            }
        }
        calls = new Calls(Class.forName(step.nextString(), false, loader), step.nextInt(), step.nextBytes(), digest);
    }

    /** A class that fails here fails again for the program, if the program needs it. */
    private Class<?> tryToLoad(String name, boolean initialize) {
        try {
            return Class.forName(name, initialize, loader);
        } catch (ClassNotFoundException | Error e) {
            return null;
        }
    }

    private void startProfiling(Message step) throws ClassNotFoundException {
        boolean tiered = step.nextBoolean();
        tiers = new Tiers(classes, new Order(loader, step), tiered);
        tiers.startProfiling();
    }

    /** C1 counts no call into a class that was not loaded when it compiled, so its code is made again once calls have loaded them. */
    private void warmUp(int count) {
        int done = 0;
        for (int stop : new int[] {1, 200, count}) {
            calls.warmUp(done, Math.min(stop, count));
            done = Math.max(done, Math.min(stop, count));
            if (tiers != null && done < count) {
                tiers.stopProfiling();
                tiers.startProfiling();
            }
        }
    }

    private void repair() {
        if (tiers != null) {
            tiers.compileLostCallees();
        }
    }

    private void time(Message results) {
        tiers.compileHarness(calls.loopMethods());
        for (long nanoseconds : calls.time()) {
            results.add(nanoseconds);
        }
    }

    /** The recorder is compiled apart, since not every JDK has Flight Recorder. */
    @SuppressWarnings("unchecked")
    private void startRecorder() throws ReflectiveOperationException {
        Tiers.allow(false);
        recorder = (BiConsumer<Runnable, Message>) Class.forName("coldcall.worker.Recorder").getConstructor().newInstance();
    }

    private void record(int count, Message results) {
        recorder.accept(() -> {
            calls.pass(count);
            Tiers.allow(true);
        }, results);
    }
}
