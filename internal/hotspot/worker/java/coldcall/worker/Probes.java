package coldcall.worker;

/** Tells the coverage agent, in a JVM that has it, when the compiler works on the code under test. */
final class Probes {
    private static final boolean PRESENT = System.getenv("COLDCALL_BLOCKS") != null;

    private Probes() { }

    static void startCheck() {
        if (PRESENT) {
            forget();
        }
    }

    static void counting(boolean on) {
        if (PRESENT) {
            count(on);
        }
    }

    private static native void forget();

    private static native void count(boolean on);
}
