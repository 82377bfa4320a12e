// flags: -Xcomp -XX:-TieredCompilation -XX:CompileCommand=quiet -XX:CompileCommand=compileonly,*::test
public class NullTestOfBuilderResult {
    static void test() {
        String s = new StringBuilder(0).toString();
        new StringBuffer().append("").append(s == null ? "" : s).toString();
    }

    public static void main(String[] args) {
        new StringBuffer(new StringBuilder(0).toString()).append("").toString();
        test();
    }
}
