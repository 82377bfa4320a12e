{{if .Package}}package {{.Package}};

{{end -}}
import java.io.*;
import java.lang.invoke.MethodType;
import java.lang.reflect.*;
import java.util.*;
import jdk.test.whitebox.WhiteBox;

/** Warms the program up, compiles it and runs it. Without -Dwhitebox=true it only makes the calls. */
public class WhiteBoxDriver {
    static WhiteBox whiteBox;
    static boolean muted;
{{- if .Recompiles}}
    static int recompilationsLeft;
    static final Map<Executable, Compilation> COMPILATIONS = new LinkedHashMap<>();
{{- end}}

    public static void main(String[] args) throws Throwable {
        whiteBox = Boolean.getBoolean("whitebox") ? WhiteBox.get() : null;
        tapOutput();
{{- range .Statements}}
        {{.}}
{{- end}}
    }

    static Class<?> load(String name, boolean initialize) throws ClassNotFoundException {
        return Class.forName(name, initialize, WhiteBoxDriver.class.getClassLoader());
    }

    /** A class that fails here fails again when the program uses it. */
    static void initialize(String... names) throws ClassNotFoundException {
        for (String name : names) {
            try {
                load(name, true);
            } catch (LinkageError e) {
                if (name.equals({{string .Main}})) throw e;
            }
        }
    }

    /** Returns a class's methods of one name, by descriptor. */
    static Map<String, Executable> overloads(String type, String name) throws ClassNotFoundException {
        Map<String, Executable> found = new TreeMap<>();
        for (Executable m : name.equals("<init>") ? load(type, false).getDeclaredConstructors() : load(type, false).getDeclaredMethods()) {
            if (m instanceof Constructor || m.getName().equals(name)) {
                Class<?> result = m instanceof Method ? ((Method) m).getReturnType() : void.class;
                m.setAccessible(!type.startsWith("java.") && !type.startsWith("jdk.") && !type.startsWith("sun."));
                found.put(MethodType.methodType(result, m.getParameterTypes()).toMethodDescriptorString(), m);
            }
        }
        return found;
    }

    static void runMain(String[] args) throws Throwable {
        for (Class<?> type = load({{string .Main}}, false); type != null; type = type.getSuperclass()) {
            Map<String, Executable> mains = overloads(type.getName(), "main");
            Method main = (Method) mains.getOrDefault("([Ljava/lang/String;)V", mains.get("()V"));
            if (main == null) continue;
            try {
                Object self = Modifier.isStatic(main.getModifiers()) ? null : ((Constructor<?>) overloads({{string .Main}}, "<init>").get("()V")).newInstance();
                main.invoke(self, main.getParameterCount() == 0 ? new Object[0] : new Object[] {args.clone()});
                return;
            } catch (InvocationTargetException e) {
                throw e.getCause();
            }
        }
    }
{{- if .Resolves}}{{template "resolve"}}{{end}}
{{- if .Warms}}

    static void warmUp(int calls) throws ReflectiveOperationException {
        muted = true;
        for (Executable run : overloads({{string .Main}}, "run").values()) {
            boolean isDriver = Modifier.isStatic(run.getModifiers()) && Arrays.equals(run.getParameterTypes(), new Class<?>[] {int.class});
            for (int n = 0; isDriver && n < calls; n++) {
                try {
                    ((Method) run).invoke(null, n);
                } catch (InvocationTargetException thrownByRun) {
                    continue;
                }
            }
        }
        muted = false;
    }
{{- end}}
{{- if .Rehearses}}

    static void rehearse(String[] args) {
        muted = true;
        try {
            runMain(args);
        } catch (Throwable thrownByMain) {
            return;
        } finally {
            muted = false;
        }
    }
{{- end}}
{{- if .Sets}}

    static void setInline(String type, String name, boolean force) throws ReflectiveOperationException {
        if (whiteBox == null) return;
        for (Executable callee : overloads(type, name).values()) {
{{- if .LazyInit}}
            // WhiteBox would initialize it, ahead of the program.
            if (!isInitialized(callee.getDeclaringClass())) continue;
{{- end}}
            whiteBox.forceInline(callee, force);
            whiteBox.dontInline(callee, !force);
        }
    }
{{- end}}

    static final class Compilation {
        final Executable root;
        final String rootName;
        final int level;
        int bci = -1;
        String directive = "";
{{- if .Replays}}
        final List<String> sites = new ArrayList<>();
{{- end}}

        Compilation(String type, String name, String descriptor, int level) throws ClassNotFoundException {
            this.root = overloads(type, name).get(descriptor);
            this.rootName = type.replace('.', '/') + " " + name + " " + descriptor;
            this.level = level;
        }

        Compilation atLoop(int bci) { this.bci = bci; return this; }

        Compilation directive(String json) { directive = json; return this; }
{{- if .Replays}}

        /** Lists a call in C2's replay inline data. No descriptor means every overload. */
        void inline(int depth, int bci, boolean late, String type, String name, String descriptor) {
            try {
                for (String each : overloads(type, name).keySet()) {
                    if (descriptor.isEmpty() || descriptor.equals(each)) {
                        sites.add(depth + " " + bci + (late ? " 1 " : " 0 ") + type.replace('.', '/') + " " + name + " " + each);
                    }
                }
            } catch (ClassNotFoundException | LinkageError notInThisRelease) {
                return;
            }
        }
{{- end}}

        void run() throws IOException, ReflectiveOperationException {
{{- if .Recompiles}}
            if (root != null) COMPILATIONS.put(root, this);
{{- end}}
            // Another javac may name a lambda or an accessor differently.
            if (whiteBox == null || root == null{{if .LazyInit}} || !isInitialized(root.getDeclaringClass()){{end}}) return;
            for (boolean osr : new boolean[] {false, true}) {
                if (whiteBox.level(root, osr) > 0) whiteBox.deoptimize(root, osr);
            }
{{- if .Replays}}
            try (Writer data = new OutputStreamWriter(new FileOutputStream({{string .ReplayFile}}), "UTF-8")) {
                data.write("version 2\ncompile " + rootName + " " + bci + " " + level + " inline " + sites.size() + " " + String.join(" ", sites) + "\n");
            }
{{- end}}
            int directives = directive.isEmpty() ? 0 : whiteBox.addDirective(directive);
            whiteBox.compile(root, level, bci);
            if (directives > 0) whiteBox.removeCompilerDirective(directives);
        }
    }
{{- if .LazyInit}}

    /** No JVM would compile a method of a class that is not. */
    static boolean isInitialized(Class<?> type) throws ReflectiveOperationException {
        Field field = Class.forName(System.getProperty("java.version").startsWith("1.") ? "sun.misc.Unsafe" : "jdk.internal.misc.Unsafe").getDeclaredField("theUnsafe");
        field.setAccessible(true);
        return !(Boolean) field.getType().getMethod("shouldBeInitialized", Class.class).invoke(field.get(null), type);
    }
{{- end}}
{{- if .Pauses}}

    /** Deoptimizes the stack when main reaches the program's pause from one of some lines. */
    static final class Pause implements Runnable {
        /** The lines are counted from the end of the comment at the top of the program's file. */
        static final int HEADER_LINES = {{.HeaderLines}};
        static int looksLeft;
        final Map<String, Integer> deoptimizationsLeft = new HashMap<>();

        static void install(String... lines) throws ReflectiveOperationException {
            if (whiteBox == null) return;
            Pause hook = new Pause();
            for (String line : lines) hook.deoptimizationsLeft.put(line, 24);
            whiteBox.dontInline(Pause.class.getMethod("run"), true);
            for (Field field : load({{string .Main}}, false).getDeclaredFields()) {
                field.setAccessible(true);
                if (field.getName().equals("onPause")) field.set(null, hook);
            }
        }

        @Override
        public void run() {
            if (looksLeft <= 0) return;
            looksLeft--;
            StackTraceElement caller = new Throwable().getStackTrace()[2];
            String line = caller.getClassName() + "::" + caller.getMethodName() + ":" + (caller.getLineNumber() - HEADER_LINES);
            int left = deoptimizationsLeft.getOrDefault(line, 0);
            if (left > 0) {
                deoptimizationsLeft.put(line, left - 1);
                whiteBox.deoptimizeStack();
            }
        }
    }
{{- end}}
{{- if .Recompiles}}

    /** After each line that main prints, the roots that have lost their code are compiled again. */
    static void recompile() {
        try {
            for (Compilation c : new ArrayList<>(COMPILATIONS.values())) {
                if (whiteBox != null && recompilationsLeft > 0{{if .LazyInit}} && isInitialized(c.root.getDeclaringClass()){{end}} && whiteBox.level(c.root, c.bci >= 0) != c.level) {
                    recompilationsLeft--;
                    c.run();
                }
            }
        } catch (IOException | ReflectiveOperationException e) {
            recompilationsLeft = 0;
        }
    }
{{- end}}

    static void tapOutput() throws IOException {
        PrintStream out = System.out;
        System.setOut(new PrintStream(new OutputStream() {
            @Override
            public void write(int b) { write(new byte[] {(byte) b}, 0, 1); }

            @Override
            public void write(byte[] bytes, int offset, int length) {
                if (muted) return;
                out.write(bytes, offset, length);
                out.flush();
{{- if .Recompiles}}
                if (length > 0 && bytes[offset + length - 1] == '\n') recompile();
{{- end}}
            }
        }, false, "UTF-8"));
    }
}
