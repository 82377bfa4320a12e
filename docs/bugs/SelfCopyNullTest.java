// flags: -Xcomp -XX:-TieredCompilation -XX:CompileCommand=quiet -XX:CompileCommand=compileonly,*::test -XX:CompileCommand=dontinline,*::nothing
public class SelfCopyNullTest {
    static void nothing() { }

    static int test() {
        Object[] a = new Object[3];
        a[1] = a;
        System.arraycopy(a, 1, a, 0, 1);
        nothing();
        return a[0] == null ? 0 : 2;
    }

    public static void main(String[] args) {
        System.arraycopy(args, 0, args, 0, 0);
        System.out.println(test());
    }
}
