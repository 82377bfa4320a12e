// Found by coldcall: wrong-result with the built-in compiler, fault deopt-repeats-call
// Token:       cc1-0-nerfhcm7o-33h1c-s-1-hf4b
// Interpreter: prints "-1" on line 1
// Compiled:    prints "0" on line 1
// Reduced from 790 tokens to 56.
public class Main {
    static int x;

    static int run(int n) {
        x = n < 0 ? 0 : 0;
        return n;
    }

    public static void main(String[] a) { System.out.println(run(-1)); }
}
