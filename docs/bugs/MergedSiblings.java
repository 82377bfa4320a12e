// flags: -Xbatch -XX:Tier0ProfilingStartPercentage=0 -XX:Tier0InvokeNotifyFreqLog=0 -XX:Tier3InvokeNotifyFreqLog=0 -XX:Tier4InvocationThreshold=1 -XX:CompileCommand=quiet -XX:CompileCommand=compileonly,*::test
public class MergedSiblings {
    int x = 1;

    interface Marked { }
    static class B extends MergedSiblings implements Marked { }
    static class C extends MergedSiblings implements Marked { }

    static int first(MergedSiblings a, MergedSiblings b) { return a.x; }

    static int test(int n) { return first(n == 0 ? new B() : new C(), new MergedSiblings()); }

    public static void main(String[] args) {
        for (int n = 0; n < 6; n++) test(n);
        System.out.println(test(0));
    }
}
