class Divides {
    static int ratio(int a, int b) { return a / b; }

    static int never() { return ratio(7, 0); }

    static int after(int a) { return ratio(a, 3); }
}
