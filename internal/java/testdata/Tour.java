package tour.of;

import java.util.Arrays;
import java.util.function.*;

/** Uses each construct of the subset. */
public class Tour {
    static final int LIMIT = 1 << 3, MASK = LIMIT - 1;
    static final String TITLE = "tour\t" + LIMIT + '\u00e9' + 1.5f;
    static final long START;
    static volatile int ticks;
    static int[][] grid = {{1, 2}, {3}, {}};

    static { START = tick(0x10L); }

    interface Shape {
        int SIDES = 4;

        int area();

        default Shape grown() { return () -> area() + unit(); }

        static int unit() { return 1; }
    }

    abstract static class Base implements Shape, Cloneable {
        protected final int width;
        private int uses = tick(1);

        { uses += tick(2); }

        Base(int width) { this.width = width; }

        Base() { this(tick(3)); }

        Base copy() throws CloneNotSupportedException { return (Base) super.clone(); }

        @Override
        public String toString() { return "base" + width + uses; }
    }

    static final class Square extends Base implements Runnable {
        Square(int width) { super(width); }

        Square() {}

        public int area() { return width * width; }

        public synchronized void run() { ticks++; }

        Square copy() { return new Square(super.width); }
    }

    static class Dot implements Shape {
        public int area() { return 0; }

        public Shape grown() { return Shape.super.grown().grown(); }
    }

    static class Stop extends Exception {
        Stop(String why) { super(why); }
    }

    static int tick(int by) { return ticks += by; }

    static long tick(long by) { return tick((int) by) + 1L; }

    static int sum(int first, int... rest) {
        for (final int each : rest) first += each;
        return first;
    }

    static int loops(int n) {
        int total = 0, steps;
        outer:
        for (int i = tick(0) & 1, j = n; i < j; i++, j -= tick(0) & 0) {
            steps = 0;
            do {
                if (++steps > MASK) continue outer;
                else if (steps == n) break outer;
                total ^= tick(steps) >>> 1;
            } while (total % 3 != 0);
            while (true) if (total-- < 5 || i > 2 && !(j < 0)) break;
        }
        return total;
    }

    static String pick(char c, String s) {
        final byte small = 'a';
        switch (c) {
            case small: int k; k = 2; s += k;
            case 'b': k = 3; return s + k;
            default:
        }
        switch (s) {
            case TITLE: return null;
            case "": break;
        }
        return c > 'x' ? s : s.substring(0) + (char) (c + 1);
    }

    static int guarded(Object o, boolean quit) throws Stop {
        int result;
        try {
            if (quit) return tick(4);
            synchronized (o) { result = ((Base) o).copy().area(); }
            if (o instanceof Runnable) throw new Stop("runs");
        } catch (CloneNotSupportedException | ClassCastException e) {
            result = tick(5);
        } catch (final Exception e) {
            throw e;
        } finally {
            tick(6);
        }
        if (LIMIT < 0) tick(7);
        return result + tick(8);
    }

    static double numbers(Integer boxed, short s) {
        Long wide = boxed + 1L;
        Character letter = 65;
        boxed++;
        s >>= 1L;
        float f = s * .5f - -wide;
        Object any = s > 0 ? boxed : Integer.valueOf(letter);
        return (int) any % 2e0 + ~s + f + Math.max(0b11, 017) + (letter == 'A' ? 1 : 0.5);
    }

    public static void main(String... args) {
        int captured = sum(1, 2, 3) + sum(4);
        IntBinaryOperator add = (int a, int b) -> {
            IntSupplier inner = () -> tick(a) + captured;
            return inner.getAsInt() + tick(b);
        };
        Shape[] shapes = new Shape[] {new Square(), new Dot(), captured > 0 ? () -> 7 : null};
        long[][] table = new long[2][];
        table[1] = new long[LIMIT].clone();
        for (Shape shape : shapes) {
            try {
                System.out.println(shape.grown().area() + " " + guarded(shape, false));
            } catch (Stop stop) {
                System.out.println(stop.getMessage());
            }
        }
        Class<?> kind = int[].class;
        System.out.println(kind.getName() + Arrays.toString(grid[0]) + table[1].length + START + Shape.SIDES);
        System.out.println(add.applyAsInt(loops(9), 2) + pick('b', "p") + numbers(3, (short) 4));
    }
}
