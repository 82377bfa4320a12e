package jdk.test.whitebox;

/** The class that HotSpot binds its WhiteBox natives to, from JDK 17. */
public final class WhiteBox extends coldcall.support.Natives {
    private static native void registerNatives();

    public WhiteBox() { registerNatives(); }
}
