// flags: -Xcomp -XX:-TieredCompilation -XX:CompileCommand=quiet -XX:CompileCommand=compileonly,*::test
public class StackedBuilders {
    static String test() {
        String first = new StringBuilder(0).toString();
        return new StringBuilder(first == null ? "" : "b").append(first).toString();
    }

    public static void main(String[] args) {
        String last = null;
        for (int n = 0; n < 20000; n++) last = test();
        System.out.println("[" + last + "]");
    }
}
