// flags: -Xcomp -XX:TieredStopAtLevel=1
public class InitializerWritesField {
    static int x = 1;

    static class A {
        static { x = 0; }
        int y;
        A(int a) { y = a; }
    }

    public static void main(String[] args) { System.out.println(x - new A(x).y); }
}
