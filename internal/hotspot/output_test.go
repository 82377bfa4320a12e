package hotspot

import (
	"slices"
	"strings"
	"testing"
)

func TestUncaught(t *testing.T) {
	tests := []struct {
		log, class string
		exhausted  bool
	}{
		{"no exception", "", false},
		{uncaughtMark + "p.Main$Oops: a: b\n\tat p.Main.main(Main.java:3)\n", "p.Main$Oops", false},
		{uncaughtMark + "java.lang.NullPointerException\n", "java.lang.NullPointerException", false},
		{uncaughtMark + "    912  77    b  3       java.lang.Throwable::printStackTrace (8 bytes)\n" +
			"                              @ 4   java.lang.Object::<init> (1 bytes)   inline\njava.lang.Error: late\n", "java.lang.Error", false},
		{uncaughtMark + "java.lang.StackOverflowError\n", "java.lang.StackOverflowError", true},
		{uncaughtMark + "java.lang.InternalError\n\tat x\nCaused by: java.lang.OutOfMemoryError: Java heap space\n", "java.lang.InternalError", true},
	}
	for _, test := range tests {
		if class, exhausted := uncaught(test.log); class != test.class || exhausted != test.exhausted {
			t.Errorf("%q: got %q, %v", test.log, class, exhausted)
		}
	}
}

func TestHeapAskedFor(t *testing.T) {
	for flags, want := range map[string]int64{"-ea": 0, "-Xms2g -Xmx3G": 3 << 30, "-XX:MaxHeapSize=4096": 4096, "-Xmx64m -Xmxk -Xmx": 64 << 20} {
		if got := heapAskedFor(strings.Fields(flags)); got != want {
			t.Errorf("%s: got %d, want %d", flags, got, want)
		}
	}
}

func FuzzJVMOutput(f *testing.F) {
	f.Add(uncaughtMark + "java.lang.Error: x\n")
	f.Add("Thread[x]: Compilation of Main.f(int) failed:\njava.lang.Error: x\n\tat a.b.C.d(C.java:1)\n")
	f.Fuzz(func(t *testing.T, log string) {
		if class, _ := uncaught(log); !strings.Contains(log, class) || strings.ContainsAny(class, " \n") {
			t.Errorf("class %q", class)
		}
		if crash := graalFailure(log); crash != nil && (crash.Problem == "" || slices.Contains(crash.Frames, "")) {
			t.Errorf("crash %+v", crash)
		}
	})
}
