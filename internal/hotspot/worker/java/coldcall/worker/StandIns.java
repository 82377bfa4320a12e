package coldcall.worker;

import java.nio.ByteBuffer;
import java.time.Instant;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Supplier;

/**
 * Gives one fixed answer where Java allows many. A method of OfX stands in for the JDK's method
 * of that name in a class X, and takes the receiver first. coldcall finds them by their class files.
 */
public final class StandIns {
    /** Short enough that a warm-up which is bounded by time still gets hot. */
    private static final long NANOS_PER_LOOK = 20_000;
    private static final AtomicLong CLOCK = new AtomicLong(1_000_000_000_000L);

    private StandIns() { }

    public static final class OfSystem {
        public static long nanoTime() { return CLOCK.addAndGet(NANOS_PER_LOOK); }

        public static long currentTimeMillis() { return nanoTime() / 1_000_000; }
    }

    public static final class OfInstant {
        public static Instant now() { return Instant.ofEpochSecond(0, OfSystem.nanoTime()); }
    }

    public static final class OfThread {
        /** Lets the new thread run until it ends or waits for another. */
        public static void start(Thread thread) throws InterruptedException {
            thread.start();
            while (thread.getState() == Thread.State.RUNNABLE || thread.getState() == Thread.State.TIMED_WAITING) {
                Thread.sleep(1);
            }
        }
    }

    public static final class OfExecutors {
        public static ExecutorService newCachedThreadPool() {
            return new ThreadPoolExecutor(1, 1, 0, TimeUnit.SECONDS, new LinkedBlockingQueue<Runnable>()) {
                @Override
                public void execute(Runnable task) { task.run(); }
            };
        }

        public static ExecutorService newFixedThreadPool(int threads) { return newCachedThreadPool(); }

        public static ExecutorService newFixedThreadPool(int threads, ThreadFactory factory) { return newCachedThreadPool(); }

        public static ExecutorService newSingleThreadExecutor() { return newCachedThreadPool(); }

        public static ExecutorService newWorkStealingPool() { return newCachedThreadPool(); }

        public static ExecutorService newVirtualThreadPerTaskExecutor() { return newCachedThreadPool(); }
    }

    public static final class OfCompletableFuture {
        public static CompletableFuture<Void> runAsync(Runnable task) { return CompletableFuture.runAsync(task, Runnable::run); }

        public static <T> CompletableFuture<T> supplyAsync(Supplier<T> task) { return CompletableFuture.supplyAsync(task, Runnable::run); }
    }

    public static final class OfDouble {
        public static long doubleToRawLongBits(double value) { return Double.doubleToLongBits(value); }
    }

    public static final class OfFloat {
        public static int floatToRawIntBits(float value) { return Float.floatToIntBits(value); }
    }

    public static final class OfMath {
        public static double copySign(double size, double sign) { return StrictMath.copySign(size, sign); }

        public static float copySign(float size, float sign) { return StrictMath.copySign(size, sign); }
    }

    public static final class OfByteBuffer {
        public static ByteBuffer putDouble(ByteBuffer to, double value) { return to.putLong(Double.doubleToLongBits(value)); }

        public static ByteBuffer putDouble(ByteBuffer to, int at, double value) { return to.putLong(at, Double.doubleToLongBits(value)); }

        public static ByteBuffer putFloat(ByteBuffer to, float value) { return to.putInt(Float.floatToIntBits(value)); }

        public static ByteBuffer putFloat(ByteBuffer to, int at, float value) { return to.putInt(at, Float.floatToIntBits(value)); }
    }

    /** Stands in for any reading of the VM's state that has one of these types, whatever its name. */
    public static final class Gauges {
        public static long count(Object source) { return 0; }

        public static long count(Object source, long id) { return 0; }

        public static int level(Object source) { return 0; }

        public static int level(Object source, Object subject) { return 0; }

        public static boolean holds(Object source, Object subject) { return false; }
    }
}
