// flags: -Xcomp -XX:+UseG1GC -XX:-TieredCompilation -XX:CompileCommand=quiet -XX:CompileCommand=compileonly,*::test
public class CopyWithinLocalArray {
    static int x;

    static void test() {
        String[] a = new String[1];
        a[0] = "";
        System.arraycopy(a, 0, a, 0, 1);
        "".hashCode();
        x = a[0] == null ? 0 : 0;
    }

    public static void main(String[] args) {
        System.arraycopy(new String[0], 0, args, 0, "".hashCode());
        test();
        System.out.println(x);
    }
}
