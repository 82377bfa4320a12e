// flags: -Xcomp -XX:-TieredCompilation -XX:CompileCommand=quiet -XX:CompileCommand=compileonly,*::test -XX:+UseG1GC -XX:LoopStripMiningIter=1
public class StoreAfterStripMinedLoop {
    static int x;

    static void test() {
        x = 1;
        for (int i = 123; i > 0; i--) x -= i;
        x = 1;
    }

    public static void main(String[] args) {
        test();
        System.out.println(x);
    }
}
