package coldcall.worker;

import coldcall.support.Jit;
import java.lang.reflect.Executable;
import java.lang.reflect.Modifier;
import java.util.List;

/**
 * Gives methods empty profiles ahead of their first call. A profile that the JVM makes by itself
 * inherits the setting that got it made, and calls the runtime at every invocation.
 */
final class Profiles {
    private static final String NOTIFICATION = "Tier0InvokeNotifyFreqLog";
    private static final String SELDOM = "7";

    private Profiles() { }

    static Reply prepare(ClassLoader loader, List<String> classes) throws ClassNotFoundException {
        String usual = Jit.getFlag(NOTIFICATION);
        Jit.setFlag(NOTIFICATION, SELDOM);
        try {
            for (String name : classes) {
                for (Executable member : Members.of(Class.forName(name, false, loader))) {
                    if ((member.getModifiers() & (Modifier.ABSTRACT | Modifier.NATIVE)) == 0) {
                        if (!Jit.markProfiled(member)) {
                            return Reply.DECLINED;
                        }
                        // The marking made up counts.
                        Jit.clearState(member);
                    }
                }
            }
            return Reply.DONE;
        } catch (LinkageError unusable) {
            return Reply.DECLINED;
        } finally {
            Jit.setFlag(NOTIFICATION, usual);
        }
    }
}
