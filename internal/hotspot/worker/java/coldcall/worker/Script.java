package coldcall.worker;

import coldcall.support.Message;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Paths;
import java.util.ArrayList;
import java.util.List;

/** Reads steps from a file: one a line, with tabs between fields and backslash escapes within them. */
final class Script {
    private Script() { }

    static List<Message> read(String path) throws IOException {
        List<Message> steps = new ArrayList<>();
        for (String line : Files.readAllLines(Paths.get(path))) {
            Message step = new Message();
            for (String field : line.split("\t", -1)) {
                step.add(unescape(field));
            }
            steps.add(step);
        }
        return steps;
    }

    private static String unescape(String field) {
        StringBuilder text = new StringBuilder();
        for (int i = 0; i < field.length(); i++) {
            char c = field.charAt(i);
            text.append(c == '\\' ? "\t\n\r\\".charAt("tnr\\".indexOf(field.charAt(++i))) : c);
        }
        return text.toString();
    }
}
