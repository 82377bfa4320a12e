// flags: -Xbatch -XX:Tier0ProfilingStartPercentage=0 -XX:Tier0InvokeNotifyFreqLog=0 -XX:Tier3InvokeNotifyFreqLog=0 -XX:Tier4InvocationThreshold=1 -XX:CompileCommand=quiet -XX:CompileCommand=compileonly,*::test
public class MismatchOfMergedArrays {
    static void test(int n) { java.util.Arrays.mismatch(new long[0], n != 0 ? new long[1] : new long[] {}); }

    public static void main(String[] args) {
        for (int n = 0; n < 6; n++) test(n);
    }
}
