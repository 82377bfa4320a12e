package coldcall.javac;

import coldcall.support.Message;
import java.util.Locale;
import javax.tools.Diagnostic;
import javax.tools.DiagnosticListener;
import javax.tools.JavaFileObject;

/** Keeps the first error of a task. */
final class Complaints implements DiagnosticListener<JavaFileObject> {
    /** The reply that tells of it: its position in UTF-16 units or -1, and its text. Null if there is none. */
    Message first;

    @Override
    public void report(Diagnostic<? extends JavaFileObject> diagnostic) {
        if (first == null && diagnostic.getKind() == Diagnostic.Kind.ERROR) {
            long position = diagnostic.getSource() instanceof Source ? diagnostic.getPosition() : Diagnostic.NOPOS;
            first = new Message().add("error").add(position).add(diagnostic.getMessage(Locale.ROOT));
        }
    }
}
