class Calls {
    static int seen;

    static int mix(int a, int b) { return a * 31 + (b ^ (a >>> 3)); }

    static int twice(int a) { return a > seen ? mix(a, 1) + mix(a, 2) : 0; }

    static int wide(int a) {
        seen += a * 3 + (a >> 1) + (a >> 2) + (a >> 3) + (a >> 4) + (a >> 5) + (a >> 6) + (a >> 7) + (a >> 8) + (a >> 9);
        return seen;
    }

    static int top(int a) { return a > 0 ? twice(a) + wide(a) : mix(a, a); }

    static class Endless {
        public static void main(String[] args) {
            while (args.length == 0) seen = top(seen);
        }
    }
}
