package coldcall.worker;

import coldcall.support.Jit;
import coldcall.support.Message;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.HashMap;
import java.util.Map;

/** The program's pause hook, which deoptimizes the stack when it is called from a chosen line. */
final class Pauses implements Runnable {
    private static final String FIELD = "onPause";
    /** The hook, the program's pause method, and then its caller. */
    private static final int CALLER_FRAME = 2;
    /** A stack trace and a safepoint are dear, and a pause may stand in a hot loop. */
    private static final int MOST_LOOKS = 2000;
    private static final int MOST_PER_LINE = 24;

    private final Map<String, Integer> deoptimizationsLeft = new HashMap<>();
    private int looksLeft;
    private boolean deoptimized;

    /** Takes triples of class, method and line. The hook is idle until it is armed. */
    Reply install(Program program, Message step) throws ReflectiveOperationException {
        Field field = hookField(program.mainClass());
        if (field == null) {
            return Reply.DECLINED;
        }
        while (step.hasNext()) {
            deoptimizationsLeft.put(key(step.nextString(), step.nextString(), step.nextInt()), MOST_PER_LINE);
        }
        field.setAccessible(true);
        field.set(null, this);
        return Reply.DONE;
    }

    void arm() { looksLeft = MOST_LOOKS; }

    /** Tells of the time since it was last asked. */
    boolean hasDeoptimized() {
        boolean answer = deoptimized;
        deoptimized = false;
        return answer;
    }

    @Override
    public void run() {
        if (looksLeft <= 0) {
            return;
        }
        looksLeft--;
        StackTraceElement[] stack = new Throwable().getStackTrace();
        if (stack.length > CALLER_FRAME && spend(stack[CALLER_FRAME])) {
            deoptimized = true;
            deoptimizeStack();
        }
    }

    private synchronized boolean spend(StackTraceElement caller) {
        String key = key(caller.getClassName(), caller.getMethodName(), caller.getLineNumber());
        int left = deoptimizationsLeft.getOrDefault(key, 0);
        return left > 0 && deoptimizationsLeft.put(key, left - 1) != null;
    }

    private static void deoptimizeStack() {
        try {
            Jit.deoptimizeFrames(false);
        } catch (UnsatisfiedLinkError jdk8) {
            Jit.deoptimizeAll();
        }
    }

    private static Field hookField(Class<?> mainClass) {
        for (Field field : mainClass == null ? new Field[0] : mainClass.getDeclaredFields()) {
            boolean isVariable = Modifier.isStatic(field.getModifiers()) && !Modifier.isFinal(field.getModifiers());
            if (isVariable && field.getName().equals(FIELD) && field.getType() == Runnable.class) {
                return field;
            }
        }
        return null;
    }

    private static String key(String type, String method, int line) { return type + ' ' + method + ' ' + line; }
}
