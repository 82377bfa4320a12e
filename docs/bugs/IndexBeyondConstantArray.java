// flags: -Xcomp -XX:-TieredCompilation -XX:CompileCommand=quiet -XX:CompileCommand=compileonly,IndexBeyondConstantArray::test
public class IndexBeyondConstantArray {
    static final int[] ARRAY = new int[2];

    static void test(int i) { ARRAY[i + (1 << 30)]++; }

    public static void main(String[] args) { test(-(1 << 30)); }
}
