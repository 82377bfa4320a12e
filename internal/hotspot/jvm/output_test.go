package jvm

import (
	"strings"
	"testing"
)

const uncaughtMark = `Exception in thread "main" `

func TestReadStderr(t *testing.T) {
	const frame = "\tat p.Main.main(Main.java:3)\n"
	for output, want := range map[string]stderr{
		"no exception": {text: "no exception"},
		"so far" + uncaughtMark + "p.Main$Oops: a: b\nc\n" + frame + "from a hook\n":                   {text: "so farfrom a hook\n", uncaught: "p.Main$Oops"},
		uncaughtMark + "java.lang.NullPointerException\n":                                              {uncaught: "java.lang.NullPointerException"},
		uncaughtMark + "java.lang.StackOverflowError\n":                                                {uncaught: "java.lang.StackOverflowError", exhausted: true},
		uncaughtMark + "java.lang.InternalError\n" + frame + "Caused by: java.lang.OutOfMemoryError\n": {uncaught: "java.lang.InternalError", exhausted: true},
		`Exception in thread "pool-1" java.lang.Error: 7` + "\n" + frame:                               {text: "Exception in a thread: java.lang.Error\n"},
		"java.lang.Error: caught\n" + frame + "Caused by: java.lang.StackOverflowError\n":              {text: "java.lang.Error: caught\nCaused by: java.lang.StackOverflowError\n"},
		"OpenJDK 64-Bit Server VM warning: CodeCache is full.\n[0.1s][warning][gc] low\nmine\n":        {text: "mine\n"},
	} {
		if got := readStderr(output); got != want {
			t.Errorf("%q: got %+v", output, got)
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

func FuzzStderr(f *testing.F) {
	f.Add(uncaughtMark + "java.lang.Error: x\n")
	f.Fuzz(func(t *testing.T, log string) {
		if class := readStderr(log).uncaught; !strings.Contains(log, class) || strings.ContainsAny(class, " \n") {
			t.Errorf("class %q", class)
		}
	})
}
