package coldcall.worker;

import coldcall.support.Jit;
import coldcall.support.Message;
import coldcall.support.Wire;
import java.io.IOException;
import java.lang.reflect.Method;
import java.util.Arrays;
import java.util.List;

/**
 * Carries out the steps of checks, from coldcall's pipe or from the script that is its one
 * argument. It decides nothing. Programs run on the JVM's own main thread, as they do under the
 * launcher. Only the steps that steer the compiler need WhiteBox.
 */
public final class Worker {
    private final Console console = new Console();
    private final LiveFlags flags = new LiveFlags();
    private Initialization initialization;
    private ConstantPools constantPools;
    private Program program;
    private Compilations compilations;
    private Pauses pauses;
    private Library library;
    private Experiment experiment;

    private Worker() throws IOException { }

    public static void main(String[] args) throws IOException, ReflectiveOperationException {
        Worker worker = new Worker();
        if (args.length == 1) {
            worker.play(Script.read(args[0]));
        } else {
            worker.serve(Wire.open());
        }
    }

    private void play(List<Message> steps) throws IOException, ReflectiveOperationException {
        for (Message step : steps) {
            perform(step.nextString(), step, new Message());
        }
    }

    private void serve(Wire wire) {
        while (true) {
            Message step = wire.receive();
            String name = step.nextString();
            if (name.equals("leave")) {
                return;
            }
            Message answer = new Message();
            if (name.equals("batch")) {
                answerBatch(step, answer);
            } else {
                answer(name, step, answer);
            }
            wire.send(answer);
        }
    }

    private void answerBatch(Message batch, Message answer) {
        for (boolean goesOn = true; goesOn && batch.hasNext(); ) {
            Message step = new Message();
            for (int fields = batch.nextInt(); fields > 0; fields--) {
                step.add(batch.nextBytes());
            }
            goesOn = answer(step.nextString(), step, answer);
        }
    }

    /** Adds the step's reply and results to the answer, and returns whether the run can go on. */
    private boolean answer(String name, Message step, Message answer) {
        try {
            Message results = new Message();
            Reply reply = perform(name, step, results);
            answer.add(reply.word());
            while (results.hasNext()) {
                answer.add(results.nextBytes());
            }
            return reply != Reply.EXHAUSTED;
        } catch (OutOfMemoryError e) {
            answer.add(Reply.EXHAUSTED.word());
        } catch (IOException | ReflectiveOperationException | RuntimeException | Error e) {
            answer.add(Reply.FAILED.word()).add(name + ": " + e);
        }
        return false;
    }

    private Reply perform(String name, Message step, Message results) throws IOException, ReflectiveOperationException {
        switch (name) {
            case "flags": return steer(step);
            case "open": return open(step);
            case "initialize": return program.initialize(step.nextStrings());
            case "resolve": return resolve(step);
            case "profile": return Profiles.prepare(program.loader, step.nextStrings(), flags);
            case "pauses": return pauses.install(program, step);
            case "warm-up": return program.warmUp(step.nextInt());
            case "rehearse": return program.rehearse();
            case "setters": return Setters.apply(program.loader, step);
            case "compile": return compilations.compile(step);
            case "main": return runMain(step.nextInt(), results);
            case "record-calls": return CallTree.record(program, console, results);
            case "library": return openLibrary(step);
            case "touch": return library.touch(step);
            case "admit": return library.admit(step.nextString(), step.nextBoolean());
            case "hold": return library.hold(step);
            case "compile-once": return library.compile(step);
            case "compile-initializer": return library.compileInitializer(step);
            case "experiment": return experiment().perform(step, results);
            case "modules": return JdkClasses.listModules(results);
            case "classes": return JdkClasses.listClasses(step.nextString(), results);
            case "class-file": return JdkClasses.read(step.nextString(), results);
            default: throw new IllegalArgumentException("unknown step");
        }
    }

    /** Comes first in each compiled run, and never in the interpreter's. */
    private Reply steer(Message step) throws ReflectiveOperationException {
        if (initialization == null) {
            initialization = new Initialization();
            // The worker is not under test. Inlined, the idle pause hook would also become an uncommon trap.
            for (Class<?> calledByPrograms : Arrays.asList(Pauses.class, Console.Tap.class)) {
                for (Method method : calledByPrograms.getDeclaredMethods()) {
                    Jit.dontInline(method, true);
                }
            }
        }
        return flags.replace(step);
    }

    private Reply open(Message step) {
        console.reset();
        Probes.startCheck();
        String folder = step.nextString();
        ClassLoader loader = folder.isEmpty() ? ClassLoader.getSystemClassLoader() : new ProgramLoader(folder);
        Thread.currentThread().setContextClassLoader(loader);
        program = new Program(loader, step.nextString(), step.nextStrings(), console);
        compilations = new Compilations(program, initialization);
        pauses = new Pauses();
        return Reply.DONE;
    }

    /** A worker makes at most one. */
    private Experiment experiment() {
        if (experiment == null) {
            experiment = new Experiment(program.loader);
        }
        return experiment;
    }

    private Reply openLibrary(Message step) throws IOException, ReflectiveOperationException {
        console.renew(true);
        library = new Library(step);
        return Reply.DONE;
    }

    private Reply resolve(Message step) throws ReflectiveOperationException {
        if (constantPools == null) {
            constantPools = new ConstantPools();
        }
        return constantPools.resolve(program.loader, step);
    }

    private Reply runMain(int recompilations, Message results) {
        pauses.arm();
        console.afterEachLine(compilations.supervisor(recompilations, pauses));
        Reply reply = program.runMain();
        compilations.reportLines(results);
        return reply;
    }
}
