package coldcall.worker;

/** Shows that a JVM gets as far as running a program. */
public final class Hello {
    private Hello() { }

    public static void main(String[] args) { System.out.print("coldcall"); }
}
