// Its input file is not there.
import java.nio.file.*;

public class MissingFile {
    static int mix(int x) { return x * 31 ^ x >>> 3; }

    static long work(int n) {
        long sum = 0;
        for (int i = 0; i < n; i++) sum += mix(i);
        return sum;
    }

    public static void main(String[] args) throws Exception {
        System.out.println(work(Files.readAllLines(Paths.get("absent.txt")).size()));
    }
}
