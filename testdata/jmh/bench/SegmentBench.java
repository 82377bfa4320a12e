package bench;

import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.infra.Blackhole;

@State(Scope.Thread)
public class SegmentBench {
    @Param({"16", "1024"})
    int size;

    int[] values;

    @Setup
    public void fill() {
        values = new int[size];
        java.util.Arrays.fill(values, 3);
    }

    @Benchmark
    public void read(Blackhole blackhole) {
        blackhole.consume(MemorySegment.ofArray(values).asSlice(4).get(ValueLayout.JAVA_INT, 8));
    }
}
