// flags: -Xbatch
public class NegativeCapacity {
    static String test() { return new StringBuilder(-1).toString(); }

    public static void main(String[] args) {
        int thrown = 0;
        for (int n = 0; n < 20000; n++) {
            try { test(); } catch (NegativeArraySizeException e) { thrown++; }
        }
        System.out.println(thrown);
    }
}
