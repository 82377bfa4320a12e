import java.util.Arrays;
import java.util.Objects;

// Each library method on arguments at its edges. A line holds one method's results.
public class Library {
    static Object ofInteger(int which, int x, int y) {
        switch (which) {
            case 0: return Math.min(x, y);
            case 1: return Math.max(x, y);
            case 2: return Math.floorDiv(x, y);
            case 3: return Math.floorMod(x, y);
            case 4: return Math.addExact(x, y);
            case 5: return Math.subtractExact(x, y);
            case 6: return Math.multiplyExact(x, y);
            case 7: return Integer.compare(x, y);
            case 8: return Integer.compareUnsigned(x, y);
            case 9: return Integer.divideUnsigned(x, y);
            case 10: return Integer.remainderUnsigned(x, y);
            case 11: return Integer.sum(x, y);
            case 12: return Math.abs(x);
            case 13: return Math.incrementExact(x);
            case 14: return Math.decrementExact(x);
            case 15: return Math.negateExact(x);
            case 16: return Integer.signum(x);
            case 17: return Integer.bitCount(x);
            case 18: return Integer.numberOfLeadingZeros(x);
            case 19: return Integer.numberOfTrailingZeros(x);
            case 20: return Integer.highestOneBit(x);
            case 21: return Integer.lowestOneBit(x);
            case 22: return Integer.reverse(x);
            case 23: return Integer.reverseBytes(x);
            case 24: return Integer.toHexString(x);
            case 25: return Integer.toBinaryString(x);
            case 26: return Integer.hashCode(x);
            case 27: return Integer.rotateLeft(x, (int) y);
            case 28: return Integer.rotateRight(x, (int) y);
            case 29: return Integer.toUnsignedLong(x);
        }
        return null;
    }

    static Object ofLong(int which, long x, long y) {
        switch (which) {
            case 0: return Math.min(x, y);
            case 1: return Math.max(x, y);
            case 2: return Math.floorDiv(x, y);
            case 3: return Math.floorMod(x, y);
            case 4: return Math.addExact(x, y);
            case 5: return Math.subtractExact(x, y);
            case 6: return Math.multiplyExact(x, y);
            case 7: return Long.compare(x, y);
            case 8: return Long.compareUnsigned(x, y);
            case 9: return Long.divideUnsigned(x, y);
            case 10: return Long.remainderUnsigned(x, y);
            case 11: return Long.sum(x, y);
            case 12: return Math.abs(x);
            case 13: return Math.incrementExact(x);
            case 14: return Math.decrementExact(x);
            case 15: return Math.negateExact(x);
            case 16: return Long.signum(x);
            case 17: return Long.bitCount(x);
            case 18: return Long.numberOfLeadingZeros(x);
            case 19: return Long.numberOfTrailingZeros(x);
            case 20: return Long.highestOneBit(x);
            case 21: return Long.lowestOneBit(x);
            case 22: return Long.reverse(x);
            case 23: return Long.reverseBytes(x);
            case 24: return Long.toHexString(x);
            case 25: return Long.toBinaryString(x);
            case 26: return Long.hashCode(x);
            case 27: return Long.rotateLeft(x, (int) y);
            case 28: return Long.rotateRight(x, (int) y);
            case 29: return Math.toIntExact(x);
            case 30: return asNumber(x);
        }
        return null;
    }

    static Object ofFloat(int which, float x, float y) {
        switch (which) {
            case 0: return Math.min(x, y);
            case 1: return Math.max(x, y);
            case 2: return Float.compare(x, y);
            case 3: return Math.copySign(x, y != y ? 1 : y);
            case 4: return x % y;
            case 5: return Math.abs(x);
            case 6: return Math.round(x);
            case 7: return Math.signum(x);
            case 8: return Float.hashCode(x);
            case 9: return Float.floatToIntBits(x);
            case 10: return Float.isNaN(x) + " " + Float.isInfinite(x) + Float.isFinite(x);
            case 11: return Float.valueOf(x).equals(y);
            case 12: return asNumber(x);
            case 13: return Float.intBitsToFloat((int) x);
        }
        return null;
    }

    static Object ofDouble(int which, double x, double y) {
        switch (which) {
            case 0: return Math.min(x, y);
            case 1: return Math.max(x, y);
            case 2: return Double.compare(x, y);
            case 3: return Math.copySign(x, y != y ? 1 : y);
            case 4: return x % y;
            case 5: return Math.abs(x);
            case 6: return Math.round(x);
            case 7: return Math.signum(x);
            case 8: return Double.hashCode(x);
            case 9: return Double.doubleToLongBits(x);
            case 10: return Double.isNaN(x) + " " + Double.isInfinite(x) + Double.isFinite(x);
            case 11: return Double.valueOf(x).equals(y);
            case 12: return asNumber(x);
            case 13: return Math.sqrt(x) + " " + Math.floor(x) + Math.ceil(x) + Math.rint(x);
        }
        return null;
    }

    static Object ofText(int which, String s, String t, int i, int j) {
        switch (which) {
            case 0: return (int) s.charAt(i);
            case 1: return s.substring(i).hashCode();
            case 2: return s.substring(i, j).hashCode();
            case 3: return s.indexOf(t) + " " + s.indexOf(t, i) + s.lastIndexOf(t);
            case 4: return s.indexOf('a' + i) + " " + s.indexOf(0x1F600, j) + s.lastIndexOf('a');
            case 5: return s.compareTo(t) + " " + s.equals(t) + s.hashCode();
            case 6: return s.contains(t) + " " + s.startsWith(t) + s.endsWith(t) + s.isEmpty();
            case 7: return s.concat(t).replace('a', 'z').trim().hashCode();
            case 8: return new String(s.toCharArray(), i, j).hashCode();
            case 9: return new StringBuilder(s).append(t).append(i).append(1.0 / j).reverse().toString().hashCode();
            case 10: return new StringBuffer(i).append(s).deleteCharAt(j).length();
            case 11: return edited(s, i, j);
            case 12: return Integer.parseInt(s);
            case 13: return Long.parseLong(s + i);
            case 14: return Objects.hash(s, t, i) + Objects.toString(t).length() + " " + Objects.equals(s, t);
            case 15: return new RuntimeException(t, new Error(new AssertionError(i))).getCause();
            case 16: return ((Comparable) s).compareTo(i > 0 ? t : i);
        }
        return null;
    }

    static Object ofArray(int which, int i, int j) {
        int[] a = {3, 1, 4, 2};
        switch (which) {
            case 0: return Arrays.toString(Arrays.copyOf(a, i));
            case 1: return Arrays.toString(Arrays.copyOfRange(a, i, j));
            case 2: return filled(a, i, j);
            case 3: return moved(a, i, a, j, 2);
            case 4: return moved(a, 0, new long[4], i, j);
            case 5: return moved(new Object[] {"a", 1, "c"}, i, new String[3], 0, j);
            case 6: return Arrays.equals(a, new int[] {3, i, j, 2}) + " " + Arrays.hashCode(new Object[] {i, null, 1.5f, true, 'c', 7L});
            case 7: return sorted(i, j);
            case 8: return Short.compare((short) i, (short) j) + " " + Byte.toUnsignedInt((byte) i) + Short.reverseBytes((short) j) + (int) Character.reverseBytes((char) i);
        }
        return null;
    }

    static String asNumber(Number n) { return n.intValue() + " " + n.longValue() + " " + n.floatValue() + " " + n.doubleValue(); }
    static String filled(int[] a, int i, int j) { Arrays.fill(a, i, j, 9); return Arrays.toString(a); }

    static String moved(Object from, int i, Object to, int j, int length) {
        try { System.arraycopy(from, i, to, j, length); } catch (ArrayStoreException e) { System.out.print("!"); }
        return to instanceof int[] ? Arrays.toString((int[]) to) : to instanceof Object[] ? Arrays.toString((Object[]) to) : "";
    }

    static String sorted(int i, int j) {
        double[] a = {Double.NaN, 0.0, -0.0, i, j, 1.0 / i};
        Arrays.sort(a);
        return Arrays.toString(a.clone());
    }

    static int edited(String s, int i, int j) {
        StringBuilder builder = new StringBuilder(s);
        builder.setLength(i);
        builder.setLength(i + 2);
        builder.setCharAt(j, '#');
        return builder.toString().hashCode();
    }

    static Object call(int family, int which, int i, int j) {
        long[] longs = {0, 1, -1, 7, -33, 64, Integer.MAX_VALUE, Integer.MIN_VALUE, Long.MAX_VALUE, Long.MIN_VALUE};
        double[] doubles = {0.0, -0.0, 0.49999999999999994, -2.5, 3.5, 1e-40, 2e23, 1e300, Double.NEGATIVE_INFINITY, Double.NaN};
        String[] texts = {"", "a", " ab ", "-12", "+2147483648", "banana", "an", "x\ud83d\ude00y", null};
        switch (family) {
            case 0: return ofInteger(which, (int) longs[i], (int) longs[j]);
            case 1: return ofLong(which, longs[i], longs[j]);
            case 2: return ofFloat(which, (float) doubles[i], (float) doubles[j]);
            case 3: return ofDouble(which, doubles[i], doubles[j]);
            case 4: return ofText(which, texts[i % 9], texts[j % 9], j % 5 - 1, i % 4 - 1);
            default: return ofArray(which, i % 7 - 1, j % 7 - 1);
        }
    }

    public static void main(String[] args) {
        for (int family = 0; family < 6; family++) {
            for (int which = 0; which < 31; which++) {
                System.out.print(family + "." + which + ":");
                for (int pair = 0; pair < 100; pair++) {
                    try {
                        Object result = call(family, which, pair / 10, pair % 10);
                        if (result != null) System.out.print(" " + result);
                    } catch (RuntimeException e) {
                        System.out.print(" " + e.getClass().getSimpleName());
                    }
                }
                System.out.println();
            }
        }
    }
}
