// flags: -Xbatch -XX:Tier0ProfilingStartPercentage=0 -XX:Tier0InvokeNotifyFreqLog=0 -XX:Tier3InvokeNotifyFreqLog=0 -XX:Tier4InvocationThreshold=4 -XX:Tier0BackedgeNotifyFreqLog=0 -XX:Tier4BackEdgeThreshold=4 -XX:CompileCommand=quiet -XX:CompileCommand=compileonly,MergeInReplacedLoop::main
public class MergeInReplacedLoop {
    static class Box {
        int value;

        Box(int value) { this.value = value; }
    }

    public static void main(String[] args) {
        for (int round = 0; round < 9; round++) {
            for (int n = round; n > -1; n--) {
                n = (n == 0 ? new Box(0) : new Box(n)).value;
            }
        }
    }
}
