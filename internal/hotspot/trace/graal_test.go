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
