package coldcall.worker;

import coldcall.support.Message;

/** Has the call-tree agent record a silent run of main. */
final class CallTree implements Runnable {
    private CallTree() { }

    static Reply record(Program program, Console console, Message results) {
        console.afterEachLine(new CallTree());
        start(Thread.currentThread());
        Reply reply = program.rehearse();
        results.add(stop(Thread.currentThread()));
        return reply;
    }

    @Override
    public void run() { endLine(); }

    private static native void start(Thread thread);

    private static native void endLine();

    private static native String stop(Thread thread);
}
