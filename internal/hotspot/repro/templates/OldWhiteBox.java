package sun.hotspot;

/** Before JDK 17, HotSpot binds the WhiteBox natives only through a class of this name. */
final class WhiteBox extends jdk.test.whitebox.WhiteBox {
    private static native void registerNatives();

    static { registerNatives(); }
}
