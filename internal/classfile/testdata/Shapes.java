package p;

import java.util.function.IntSupplier;

public class Shapes extends Thread implements Cloneable {
    private static volatile long count;

    static synchronized int calls(int[] array, Runnable task) {
        task.run();
        String text = "n" + wide(1) + new Object() + wide(2);
        IntSupplier size = () -> array.clone().length;
        return text.length() + size.getAsInt();
    }

    static int wide(int n) {
        for (int i = 0; i < n; i += 1000) {
            switch (i) { case 1: case 2: case 3: continue; default: count += 1L << 40; }
            do {
                switch (n) { case 7: n--; break; case 7000: 𝒳(); }
            } while (n > 9);
        }
        return n;
    }

    static native void 𝒳();

    public static void main(String[] args) { }
}
