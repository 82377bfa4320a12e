/*
 * @test
{{- if .Bug}}
 * @bug {{.Bug}}
{{- end}}
 * @summary {{.Summary}}
{{- if .Stress}}
 * @key stress randomness
{{- end}}
{{- range .Requires}}
 * @requires {{.}}
{{- end}}
{{- if .OpensUnsafe}}
 * @modules java.base/jdk.internal.misc:+open
{{- end}}
{{- if .Compile}}
 * @compile {{.Compile}}
{{- end}}
{{- if .WhiteBox}}
 * @run driver {{.Class}} install-whitebox
{{- end}}
{{- range .Runs}}
 * @run {{$.Action}}{{range $.FlagLines}} {{.}}
 *     {{end}} {{$.Class}}{{if $.Direct}}{{range $.Args}} {{.}}{{end}}{{end}}
{{- end}}
 * @run main{{if .Options}}/othervm{{range .Options}} {{.}}{{end}}{{end}} {{.Class}}{{if .Direct}}{{range .Args}} {{.}}{{end}}{{end}}
 */
{{define "class"}}
public class {{.Name}} {
{{- if .Digest}}
    /** The SHA-256 of what the interpreter prints, and of how it ends. */
    static final String EXPECTED = "{{.Digest}}";
{{- else}}
    /** What the interpreter prints, and how it ends. */
    static final String EXPECTED ={{range $i, $line := .Expected}}
        {{if $i}}+ {{end}}{{string $line}}{{end}};
{{- end}}

    static final java.io.ByteArrayOutputStream OUTPUT = new java.io.ByteArrayOutputStream();
    static String result;

    public static void main(String[] args) throws Exception {
{{- if .WhiteBox}}
        if (args.length > 0) {
            installWhiteBox();
            return;
        }
{{- end}}
        java.io.PrintStream console = System.{{if eq .Stream "Err"}}err{{else}}out{{end}};
        System.set{{.Stream}}(new java.io.PrintStream(OUTPUT, true, "UTF-8"));
        Throwable thrown = null;
        try {
            {{.Entry}}.main(new String[] { {{- range $i, $arg := .Args}}{{if $i}}, {{end}}{{string $arg}}{{end -}} });
            end("exit 0");
        } catch (Throwable t) {
            thrown = t;
            end("uncaught " + t.getClass().getName());
        } finally {
            System.set{{.Stream}}(console);
        }
{{- if .Digest}}
        byte[] digest = java.security.MessageDigest.getInstance("SHA-256").digest(result.getBytes("UTF-8"));
        result = String.format("%064x", new java.math.BigInteger(1, digest));
{{- end}}
        if (!result.equals(EXPECTED)) {
            throw new RuntimeException("expected:\n" + EXPECTED + "\nbut got:\n" + result, thrown);
        }
    }

    static void end(String how) {
        if (result == null) {
            result = new String(OUTPUT.toByteArray(), java.nio.charset.StandardCharsets.UTF_8).replace(System.lineSeparator(), "\n") + how;
        }
    }
{{- if .Exits}}

    /** Stands in for System.exit, which a jtreg test must not call. */
    static void exit(int status) {
        end("exit " + status);
        throw new Error("exit");
    }
{{- end}}
{{- if .WhiteBox}}

    /** Copies the WhiteBox classes, and no others, to where the next JVM has its boot class path. */
    static void installWhiteBox() throws java.io.IOException {
        for (String name : new String[] {"jdk/test/whitebox/WhiteBox.class", "sun/hotspot/WhiteBox.class"}) {
            java.nio.file.Path copy = java.nio.file.Paths.get("whitebox", name);
            java.nio.file.Files.createDirectories(copy.getParent());
            java.nio.file.Files.copy(java.nio.file.Paths.get(System.getProperty("test.classes"), name), copy);
        }
    }
{{- end}}
}
{{end -}}
