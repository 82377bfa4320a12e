package coldcall.worker;

import coldcall.support.Jit;
import coldcall.support.Message;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.charset.StandardCharsets;
import java.util.Collections;
import java.util.Set;

/** The list of the call sites that C2 is to inline into one root, in the form that it reads. */
final class ReplayData {
    private final StringBuilder entries = new StringBuilder();
    private int count;

    /** Reads sites as depth, bci, lateness, class, method and descriptor. No descriptor means every overload. */
    ReplayData(ClassLoader loader, Message step) {
        while (step.hasNext()) {
            String place = step.nextString() + ' ' + step.nextString() + (step.nextBoolean() ? " 1 " : " 0 ");
            String typeName = step.nextString();
            String name = step.nextString();
            String descriptor = step.nextString();
            for (String each : descriptors(loader, typeName, name, descriptor)) {
                entries.append(' ').append(place).append(spell(typeName, name, each));
                count++;
            }
        }
    }

    /** C2 drops the whole list if it names a class that the root's loader has not met, or cannot see. */
    private static Set<String> descriptors(ClassLoader loader, String typeName, String name, String descriptor) {
        try {
            Class<?> type = Class.forName(typeName, false, loader);
            return descriptor.isEmpty() ? Members.named(type, name).keySet() : Collections.singleton(descriptor);
        } catch (ClassNotFoundException | LinkageError unseen) {
            return Collections.emptySet();
        }
    }

    boolean isEmpty() { return count == 0; }

    static String spell(String type, String name, String descriptor) {
        return type.replace('.', '/') + ' ' + name + ' ' + descriptor;
    }

    void write(String root, int bci, int level) throws IOException {
        String text = "version 2\ncompile " + root + ' ' + bci + ' ' + level + " inline " + count + entries + '\n';
        // Emptying the file first would make ext4 write it to disk at each close.
        try (RandomAccessFile file = new RandomAccessFile(Jit.getFlag("InlineDataFile"), "rw")) {
            file.write(text.getBytes(StandardCharsets.UTF_8));
            file.setLength(file.getFilePointer());
        }
    }
}
