package coldcall.javac;

import java.net.URI;
import javax.tools.SimpleJavaFileObject;

/** A source file in memory, which may declare a public class of any name. */
final class Source extends SimpleJavaFileObject {
    final String text;

    Source(String fileName, String text) {
        super(URI.create("memory:/" + fileName), Kind.SOURCE);
        this.text = text;
    }

    @Override
    public CharSequence getCharContent(boolean ignoreEncodingErrors) { return text; }

    @Override
    public boolean isNameCompatible(String simpleName, Kind kind) {
        return !simpleName.equals("module-info") && !simpleName.equals("package-info");
    }
}
