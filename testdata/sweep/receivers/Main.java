public class Main {
    interface Shape { int area(int n); }
    static final class Square implements Shape { public int area(int n) { return n * n; } }
    static final class Strip implements Shape { public int area(int n) { return n + 1; } }
    static final class Dot implements Shape { public int area(int n) { return 1; } }

    static final Shape[] SHAPES = {new Square(), new Strip(), new Dot()};
    static final Shape CONSTANT = new Square();

    static int total(Shape shape, int n) {
        int sum = 0;
        for (int i = 0; i < 4; i++) sum += shape.area(n + i);
        return sum;
    }

    static int constant(int n) {
        int sum = 0;
        for (int i = 0; i < 4; i++) sum += CONSTANT.area(n + i);
        return sum;
    }

    static int one(int n) { return total(SHAPES[0], n); }
    static int three(int n) { return total(SHAPES[n % 3], n); }

    public static void main(String[] args) {
        System.out.println(one(1) + three(2) + constant(3));
    }
}
