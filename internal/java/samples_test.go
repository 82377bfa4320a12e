package java_test

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/coldcall/coldcall/internal/java"
	"github.com/coldcall/coldcall/internal/testjdk"
)

// samples returns the source of each sample program, in order of path.
func samples(t testing.TB) []string {
	t.Helper()
	var sources []string
	for _, pattern := range []string{testjdk.Sample("cases", "*", "Main.java"), testjdk.Sample("sweep", "*", "Main.java"), "testdata/*.java"} {
		paths, _ := filepath.Glob(pattern)
		for _, path := range paths {
			sources = append(sources, readFile(t, path))
		}
	}
	if len(sources) == 0 {
		t.Fatal("no samples")
	}
	return sources
}

func readFile(t testing.TB, path string) string {
	t.Helper()
	text, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return string(text)
}

func load(src string) (*java.File, error) {
	file, err := java.Parse("Main.java", src)
	if err != nil {
		return nil, err
	}
	return file, java.Check(file)
}

func mustLoad(t testing.TB, src string) *java.File {
	t.Helper()
	file, err := load(src)
	if err != nil {
		t.Fatalf("%v\n%s", err, src)
	}
	return file
}

func TestSamplesCheckAndPrintStably(t *testing.T) {
	for _, src := range samples(t) {
		file := mustLoad(t, src)
		if file.Main == nil {
			t.Errorf("no main in\n%s", src)
		}
		printed := java.Print(file)
		if again := java.Print(mustLoad(t, printed)); again != printed {
			t.Errorf("printed\n%s\nand then\n%s", printed, again)
		}
	}
}

func BenchmarkFrontEnd(b *testing.B) {
	src := readFile(b, testjdk.Sample("cases", "generated-cold-inline", "Main.java"))
	file := mustLoad(b, src)
	run := func(name string, step func()) {
		b.Run(name, func(b *testing.B) {
			b.ReportAllocs()
			for b.Loop() {
				step()
			}
		})
	}
	run("Parse", func() { _, _ = java.Parse("Main.java", src) })
	run("Check", func() { _ = java.Check(file) })
	run("Sites", func() { java.Sites(file) })
	run("Clone", func() { java.Clone(file) })
	run("Print", func() { java.Print(file) })
}
