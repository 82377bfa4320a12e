package coldcall.javac;

import coldcall.support.Message;
import com.sun.source.util.JavacTask;
import java.io.IOException;

/** The work of one request on a task of javac. */
interface Job {
    /** Returns the reply, or null if the source does not compile. */
    Message run(JavacTask task) throws IOException;
}
