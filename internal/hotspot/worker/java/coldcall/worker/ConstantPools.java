package coldcall.worker;

import coldcall.support.Message;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;

/** Resolves a class's references to classes without running its code. It needs JDK 12 or later. */
final class ConstantPools {
    private final Object javaLangAccess;
    private final Method getConstantPool;
    private final Method getClassAt;

    ConstantPools() throws ReflectiveOperationException {
        Method getAccess = Class.forName("jdk.internal.access.SharedSecrets").getMethod("getJavaLangAccess");
        javaLangAccess = getAccess.invoke(null);
        getConstantPool = getAccess.getReturnType().getMethod("getConstantPool", Class.class);
        getClassAt = getConstantPool.getReturnType().getMethod("getClassAt", int.class);
    }

    /** Takes a class and indexes into its constant pool. */
    Reply resolve(ClassLoader loader, Message step) throws ReflectiveOperationException {
        Class<?> type;
        try {
            type = Class.forName(step.nextString(), false, loader);
        } catch (LinkageError unusable) {
            return Reply.DECLINED;
        }
        return resolve(type, step);
    }

    Reply resolve(Class<?> type, Message step) throws ReflectiveOperationException {
        Object pool = getConstantPool.invoke(javaLangAccess, type);
        Reply reply = Reply.DONE;
        while (step.hasNext()) {
            try {
                getClassAt.invoke(pool, step.nextInt());
            } catch (InvocationTargetException thrownAgainAtItsUse) {
                reply = Reply.DECLINED;
            }
        }
        return reply;
    }
}
