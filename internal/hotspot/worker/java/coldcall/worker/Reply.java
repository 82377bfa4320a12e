package coldcall.worker;

import java.util.Locale;

/** The answer to a step. The Go package gives the meaning of each. */
enum Reply {
    DONE, DECLINED, IGNORED, THREW, SPAWNED, EXHAUSTED, FAILED;

    private final String word = name().toLowerCase(Locale.ROOT);

    String word() { return word; }
}
