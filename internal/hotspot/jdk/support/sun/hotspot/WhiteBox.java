package sun.hotspot;

/** The class that HotSpot binds its WhiteBox natives to, up to JDK 16. */
public final class WhiteBox extends coldcall.support.Natives {
    private static native void registerNatives();

    public WhiteBox() { registerNatives(); }
}
