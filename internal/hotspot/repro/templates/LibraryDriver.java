package coldcall.worker;

import java.io.*;
import java.lang.reflect.*;
import java.util.*;
import jdk.test.whitebox.WhiteBox;

/** Initializes some classes and compiles one method. Without -Dwhitebox=true it compiles nothing. */
public class LibraryDriver {
    static final String[] CLASS_PATH = {
{{- range .ClassPath}}
        {{string .}},
{{- end}}
    };
    /** These are loaded without their initializers. */
    static final String[] MUTED = { {{- range .Muted}}{{string .}}, {{end -}} };
    static final String[] PREPARED = {
{{- range .Prepared}}
        {{string .}},
{{- end}}
    };

    static ClassLoader loader;

    public static void main(String[] args) {
        PrintStream err = System.err;
        System.setOut(new PrintStream(new ByteArrayOutputStream()));
        System.setErr(System.out);
        try {
            compile(prepare());
        } catch (IOException | ReflectiveOperationException | LinkageError e) {
            err.println("Error: Could not prepare the method: " + e);
        }
        Runtime.getRuntime().halt(0);
    }

    static Class<?> prepare() throws IOException, ReflectiveOperationException {
        loader = new LibraryLoader({{.NoInit}}, Arrays.asList(MUTED), Arrays.asList(CLASS_PATH));
{{- if not .NoInit}}
        Thread.currentThread().setContextClassLoader(loader);
{{- end}}
        for (String name : PREPARED) {
            try {
                touch(name);
            } catch (ClassNotFoundException | RuntimeException | Error asWhenItWasFound) {
                continue;
            }
        }
        return touch({{string .Class}});
    }

    static Class<?> touch(String name) throws ClassNotFoundException {
        Class<?> type = Class.forName(name, true, loader);
{{- if .Resolves}}
        resolve(type);
{{- end}}
        return type;
    }
{{- if .Resolves}}{{template "resolve"}}{{end}}

    static void compile(Class<?> type) throws ReflectiveOperationException {
{{- if ne .Method "<clinit>"}}
        Executable root = Members.named(type, {{string .Method}}).get({{string .Descriptor}});
        if (root == null) throw new NoSuchMethodException({{string .Method}});
{{- end}}
        if (!Boolean.getBoolean("whitebox")) return;
        WhiteBox whiteBox = WhiteBox.get();
{{- if .Profiled}}
        for (Executable member : Members.of(type)) {
            if ((member.getModifiers() & (Modifier.ABSTRACT | Modifier.NATIVE)) == 0) whiteBox.markProfiled(member);
        }
{{- end}}
{{- range .Setters}}
        setInline(whiteBox, {{string .Callee.Class}}, {{string .Callee.Name}}, {{.Force}});
{{- end}}
{{- if .Task.Directive}}
        whiteBox.addDirective({{string .Task.Directive}});
{{- end}}
{{- if eq .Method "<clinit>"}}
        whiteBox.enqueueInitializerForCompilation0(type, {{.Task.Level}});
{{- else}}
        whiteBox.compile(root, {{.Task.Level}}, {{.Task.EntryBCI}});
{{- end}}
    }
{{- if .Setters}}

    static void setInline(WhiteBox whiteBox, String type, String name, boolean force) {
        try {
            for (Executable callee : Members.named(Class.forName(type, false, loader), name).values()) {
                boolean refused = whiteBox.dontInline(callee, true) || !force;
                whiteBox.dontInline(callee, refused);
                whiteBox.forceInline(callee, !refused);
            }
        } catch (ClassNotFoundException | LinkageError notInThisRelease) {
            return;
        }
    }
{{- end}}
}
