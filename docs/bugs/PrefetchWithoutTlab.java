// flags: -Xcomp -XX:-TieredCompilation -XX:CompileCommand=quiet -XX:CompileCommand=compileonly,PrefetchWithoutTlab::test -XX:+UseSerialGC -XX:-UseTLAB -XX:AllocatePrefetchStyle=3
public class PrefetchWithoutTlab {
    static int[] test() { return new int[0]; }

    public static void main(String[] args) { test(); }
}
