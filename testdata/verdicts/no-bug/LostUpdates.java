// Compiled code keeps the counter in a register, and so loses other updates.
public class LostUpdates {
    static int counter;

    static void count() {
        for (int i = 0; i < 300_000; i++) counter++;
    }

    public static void main(String[] args) throws Exception {
        Thread other = new Thread(LostUpdates::count);
        other.start();
        count();
        other.join();
        System.out.println(counter == 600_000);
    }
}
