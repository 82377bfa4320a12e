// flags: -Xcomp -XX:-TieredCompilation -XX:CompileCommand=quiet -XX:CompileCommand=compileonly,*::test
import java.lang.reflect.Array;

public class StoreThatMustThrow {
    static void store(int index) {
        Object[] a = (Object[]) Array.newInstance(StoreThatMustThrow.class, 2);
        try {
            Long.valueOf(0);
        } catch (RuntimeException e) { }
        a[index] = "";
        a[0] = a[1];
    }

    static void test() { store(1); }

    public static void main(String[] args) {
        Array.getLength(args);
        Long.valueOf(0);
        try {
            test();
        } catch (RuntimeException e) { }
    }
}
