// flags: -Xbatch -XX:Tier0ProfilingStartPercentage=0 -XX:Tier0InvokeNotifyFreqLog=0 -XX:Tier3InvokeNotifyFreqLog=0 -XX:Tier4InvocationThreshold=1 -XX:CompileCommand=quiet -XX:CompileCommand=compileonly,*::test
public class MergedSiblings {
    int x;

    interface Marked { }
    static class C extends MergedSiblings implements Marked { }
    static class D extends MergedSiblings implements Marked { }

    static int test(int n) {
        MergedSiblings d = new D();
        int[] result = new int[1];
        if ((n * 100000000 == 0 ? new C() : d).x > -1) result[0] = 1;
        d.x = n * 100000000;
        return result[0];
    }

    public static void main(String[] args) {
        for (int n = 0; n < 5; n++) test(n);
        System.out.println(test(31));
    }
}
