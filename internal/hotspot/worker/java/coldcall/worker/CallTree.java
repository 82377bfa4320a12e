package coldcall.worker;

import coldcall.support.Message;

/** Has the call-tree agent record the start of a silent run of main. */
final class CallTree implements Runnable {
    /** By then a generated program has taken each of its rare paths that the warm-up took. */
    private static final int LINES = 16;

    private int lines;

    private CallTree() { }

    static Reply record(Program program, Console console, Message results) {
        console.afterEachLine(new CallTree());
        start(Thread.currentThread());
        Reply reply = program.rehearse();
        results.add(stop(Thread.currentThread()));
        return reply;
    }

    @Override
    public void run() {
        endLine();
        if (++lines == LINES) {
            throw new Error("the record is complete");
        }
    }

    private static native void start(Thread thread);

    private static native void endLine();

    private static native String stop(Thread thread);
}
