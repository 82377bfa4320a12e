// flags: -Xcomp -XX:-TieredCompilation -XX:CompileCommand=quiet -XX:CompileCommand=compileonly,*::test
public class CopyIntoHeldArray {
    CopyIntoHeldArray[] held;

    static int test(Object[] source) {
        CopyIntoHeldArray[] copy = new CopyIntoHeldArray[2];
        CopyIntoHeldArray holder = new CopyIntoHeldArray();
        holder.held = copy;
        source[1] = new int[0];
        System.arraycopy(source, 0, copy, 0, 2);
        return holder.held[1].held == null ? 0 : 1;
    }

    public static void main(String[] args) {
        new CopyIntoHeldArray().held = new CopyIntoHeldArray[0];
        System.arraycopy(args, 0, args, 0, 0);
        try { test(new Object[2]); } catch (ArrayStoreException e) { System.out.println("refused"); }
    }
}
