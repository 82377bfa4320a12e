// flags: -Xcomp -XX:-TieredCompilation -XX:CompileCommand=quiet -XX:CompileCommand=compileonly,HashOfEmptyBuffer::test -XX:CompileCommand=inline,java.lang.String::hashCode -XX:CompileCommand=inline,jdk.internal.util.ArraysSupport::hashCodeOfUnsigned -XX:MaxTrivialSize=35 -XX:+UnlockDiagnosticVMOptions -XX:+StressIncrementalInlining -XX:StressSeed=8
public class HashOfEmptyBuffer {
    static StringBuffer make() { return new StringBuffer(0); }

    static void test() {
        try {
            make().toString().hashCode();
        } catch (Exception e) {
        }
        for (int i = 0; i < 0; i++) { }
    }

    public static void main(String[] args) {
        make().toString().hashCode();
        test();
    }
}
