// flags: -Xbatch -XX:-TieredCompilation -XX:CompileCommand=quiet -XX:CompileCommand=compileonly,*::test -XX:-SplitIfBlocks
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;

public class MergedHandleInLoop {
    static final MethodHandle CONSTANT = find();
    static MethodHandle unset;

    static int target(int a, int b, int c, int d, Object[] e) { return 0; }

    static MethodHandle find() {
        try {
            MethodType type = MethodType.methodType(int.class, int.class, int.class, int.class, int.class, Object[].class);
            return MethodHandles.dropArguments(MethodHandles.lookup().findStatic(MergedHandleInLoop.class, "target", type), 0, int.class);
        } catch (ReflectiveOperationException e) {
            return null;
        }
    }

    static void test(boolean first) {
        int result = 0;
        for (int i = 0; i < 41; i++) {
            try {
                result = (int) (first ? unset : CONSTANT).invoke(0, 0, 0, 0, 0, new Object[0]);
            } catch (Throwable e) { }
        }
    }

    public static void main(String[] args) {
        for (int n = 0; n < 20000; n++) test(n == 0);
    }
}
