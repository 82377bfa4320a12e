{{define "resolve"}}

    /** Resolves a class's references to classes, so that a compiler does not stop at them. */
    static void resolve(Class<?> type) {
        try {
            Method getAccess = Class.forName("jdk.internal.access.SharedSecrets").getMethod("getJavaLangAccess");
            Object pool = getAccess.getReturnType().getMethod("getConstantPool", Class.class).invoke(getAccess.invoke(null), type);
            for (int i = 1, size = (Integer) pool.getClass().getMethod("getSize").invoke(pool); i < size; i++) {
                try {
                    pool.getClass().getMethod("getClassAt", int.class).invoke(pool, i);
                } catch (InvocationTargetException noClass) {
                    continue;
                }
            }
        } catch (ReflectiveOperationException | LinkageError olderJdk) {
            return;
        }
    }
{{- end}}
