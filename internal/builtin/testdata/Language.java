// The corners of the language where an order of evaluation or a conversion is easy to get wrong.
public class Language {
    static int counter;
    static final StringBuilder log = new StringBuilder();

    static int note(int n) { log.append(n).append(' '); return n; }
    static void show(String name, Object value) { System.out.println(name + " " + value + " " + log); log.setLength(0); }

    interface Greeter { int ID = note(70); default int greet() { return 1; } static int twice(int n) { return 2 * n; } }
    interface Loud extends Greeter { default int greet() { return Greeter.super.greet() + 10; } }
    interface Quiet { int ID = note(71); }
    static class Base { static { note(72); } static int shared = 5; int seen = peek(); int peek() { return -1; } private int own() { return 1; } int callOwn() { return own(); } }
    static class Derived extends Base implements Quiet, Loud {
        static { note(73); }
        static final int CONSTANT = 9;
        int value = 7;
        final int fixed = 3;
        { note(74); }
        Derived() { this(note(75)); }
        Derived(int n) { super(); note(n + 1); }
        int peek() { return value * 10 + fixed; }
        int own() { return 2; }
        public String toString() { return "derived" + counter++; }
    }
    static class Broken { static int value = 1 / counter(0); }
    static int counter(int n) { return n; }
    interface Op { long apply(int x); default Op then(Op next) { return x -> next.apply((int) apply(x)); } }
    static class Cell implements Cloneable { int n; Cell copy() throws CloneNotSupportedException { return (Cell) clone(); } }
    static class Plain { Object copy() throws CloneNotSupportedException { return super.clone(); } }

    static void initialization() {
        show("constant", Derived.CONSTANT);
        show("inherited static", Derived.shared);
        Derived d = new Derived();
        show("constructed", d.seen + " " + d.greet() + " " + d.callOwn() + " " + Greeter.twice(Quiet.ID));
        for (int i = 0; i < 2; i++) {
            try { note(Broken.value); } catch (Error e) { show("broken", e.getClass().getName()); }
        }
    }

    static void order(int x) {
        show("assign in operand", x + (x = 5) + x++ + ++x + (x += x *= 2));
        int[] a = {0, 1, 2, 3};
        int i = 1;
        a[i] = i = 3;
        a[i--] += i--;
        i = i++ + i--;
        show("array order", java.util.Arrays.toString(a) + i);
        int[] none = null;
        try { none[note(1)] = note(2); } catch (NullPointerException e) { show("store", "null"); }
        try { a[note(9)] += note(2); } catch (ArrayIndexOutOfBoundsException e) { show("compound", e.getMessage()); }
        try { Derived d = null; d.toString().concat("" + note(3)); } catch (NullPointerException e) { show("call", "null"); }
        try { int[][] grid = new int[note(0)][note(-1)]; } catch (NegativeArraySizeException e) { show("grid", e.getMessage()); }
        Derived d = new Derived(0);
        show("concat", d + "," + counter + "," + d + null + 'c' + 1.5f + (byte) 3 + (1 + 2));
        String s = null;
        s += s;
        s += 1;
        show("append", s);
        long[][][] cube = new long[2][3][];
        show("cube", cube[1].length + " " + cube[1][2] + " " + cube.getClass().getName() + " " + (cube instanceof Object[][]));
        try { Object[] texts = new String[1]; texts[0] = 1; } catch (ArrayStoreException e) { show("covariance", e.getMessage()); }
    }

    static void conversions(int big, double huge) {
        byte b = (byte) big; b += 200; b >>>= 1;
        char c = 'a'; c *= 1.5; c--;
        short s = (short) huge; s /= 0.3f;
        show("narrow", b + " " + (int) c + " " + s + " " + (char) 66.9 + (long) Float.NaN + " " + (int) -huge + " " + (long) huge);
        show("shift", (1 << big) + " " + (1L << big) + " " + (big >>> 33L) + " " + (-big >> 70) + " " + (-1L >>> big));
        show("divide", Integer.MIN_VALUE / (big - big - 1) + " " + -big % 7 + " " + huge % 7 + " " + -0.0 * big + " " + (float) (big * 16777217L));
        double nan = huge * 0 / 0;
        show("nan", (nan < 1) + " " + !(nan >= 1) + " " + (nan != nan) + " " + (0.0 == -0.0 * big));
        Integer small = 127, alsoSmall = big - big + 127;
        Character letter = 'x'; letter++;
        Long total = 0L; total += small++;
        Object boxed = big > 0 ? 1 : 2.5;
        show("boxes", small + " " + (alsoSmall == Integer.valueOf(127)) + letter + total + " " + boxed + " " + (double) (Double) boxed + (new Integer(4) == 4));
        try { Integer missing = null; int n = big > 0 ? missing : 1; } catch (NullPointerException e) { show("unbox", "null"); }
        try { long n = (long) boxed; } catch (ClassCastException e) { show("cast", "failed"); }
    }

    static int cleanup(int n) {
        int result = n;
        outer:
        for (int i = 0; i < 4; i++) {
            try {
                try {
                    synchronized (log) {
                        if (i == n) return result;
                        if (i == n - 2) continue outer;
                        if (i == 3) break outer;
                        note(10 / (n - 5));
                    }
                } finally {
                    result += 100;
                    note(Thread.holdsLock(log) ? -1 : i);
                    if (n == 1 && i == 1) throw new IllegalStateException();
                }
            } catch (ArithmeticException | IllegalStateException e) {
                result++;
            } finally {
                for (int k = 0; k < 2; k++) result += k;
            }
        }
        try { return result; } finally { if (n == 6) return -6; }
    }

    static String choose(String key, int n) {
        switch (key) {
            case "Aa": n++;
            case "BB": return "hash" + n;
            default:
                switch (n) { case 0: int late; break; case 1: late = 4; n += late; default: n *= 2; case 7: n++; }
            case "": do { do { n += 3; } while (n % 4 != 0); } while (n < 9);
        }
        return "fell" + n;
    }

    static int sum(int... values) { int total = 0; for (long value : values) total += value; return total; }

    public static void main(String[] args) throws Exception {
        initialization();
        for (int round = 0; round < 3; round++) {
            order(round);
            conversions(1000 + round, 1e19 * (round + 1));
            for (int n = 0; n < 7; n++) show("cleanup", cleanup(n));
            for (String key : new String[] {"Aa", "BB", "", "other"}) show("switch", choose(key, round));
            int base = round;
            Op add = x -> x + base;
            show("lambda", add.then(add).then(x -> { return (long) x << 33; }).apply(1) + " " + add.equals(add) + sum() + sum(1, 2, round));
            Cell cell = new Cell();
            cell.n = round;
            show("clone", cell.copy().n + " " + (cell.copy() != cell));
            try { new Plain().copy(); } catch (CloneNotSupportedException e) { show("not cloneable", e); }
        }
    }
}
