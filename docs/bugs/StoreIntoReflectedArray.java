// flags: -Xbatch -XX:Tier0ProfilingStartPercentage=0 -XX:Tier0InvokeNotifyFreqLog=0 -XX:Tier3InvokeNotifyFreqLog=0 -XX:Tier4InvocationThreshold=64 -XX:CompileCommand=quiet -XX:CompileCommand=compileonly,*::test
public class StoreIntoReflectedArray {
    static StoreIntoReflectedArray[] other;

    static void test(int n) {
        Object[] a = (StoreIntoReflectedArray[]) java.lang.reflect.Array.newInstance(StoreIntoReflectedArray.class, 2);
        a[1] = n == 0 ? new int[0] : other;
        n = a[1] == null ? 0 : 0;
    }

    public static void main(String[] args) {
        for (int n = 0; n < 100; n++) {
            try {
                test(n);
            } catch (ArrayStoreException e) { }
        }
    }
}
