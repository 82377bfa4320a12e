package trace

import (
	"slices"
	"testing"
)

func FuzzGraalFailure(f *testing.F) {
	f.Add("Thread[x]: Compilation of Main.f(int) failed:\njava.lang.Error: x\n\tat a.b.C.d(C.java:1)\n")
	f.Fuzz(func(t *testing.T, log string) {
		if crash := GraalFailure(log); crash != nil && (crash.Problem == "" || slices.Contains(crash.Frames, "")) {
			t.Errorf("crash %+v", crash)
		}
	})
}

// The text is that of GraalVM CE 23.0, with fewer frames.
func TestGraalsReportEndsWithItsFrames(t *testing.T) {
	const report = "Compilation of M.f(int) @ -1 failed: java.lang.RuntimeException: Forced crash after compiling M.f(int)\n" +
		"\tat jdk.internal.vm.compiler/org.graalvm.compiler.core.GraalCompiler.compile(GraalCompiler.java:177)"
	crash := GraalFailure("Thread[JVMCI-native CompilerThread0,5,main]: " + report +
		"\nIf in an environment where setting system properties is possible, the following\n- To disable compilation failure notifications\n\tat other.Thing.run(Thing.java:1)\n")
	if crash == nil || string(crash.Files[0].Data) != report || !slices.Equal(crash.Frames, []string{"GraalCompiler.compile"}) {
		t.Errorf("got %+v", crash)
	}
}
