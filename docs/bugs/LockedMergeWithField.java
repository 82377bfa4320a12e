// flags: -Xbatch
public class LockedMergeWithField {
    LockedMergeWithField next;

    void touch() { }

    synchronized void step() { (next != null ? next : new LockedMergeWithField()).touch(); }

    static void test() { new LockedMergeWithField().step(); }

    public static void main(String[] args) {
        LockedMergeWithField linked = new LockedMergeWithField();
        linked.next = linked;
        for (int n = 0; n < 20000; n++) {
            linked.step();
            test();
        }
        System.out.println("done");
    }
}
