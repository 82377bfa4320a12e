package source

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/coldcall/coldcall/internal/badinput"
)

func write(t *testing.T, dir, name, content string) string {
	t.Helper()
	path := filepath.Join(dir, name)
	if err := os.WriteFile(path, []byte(content), 0o644); err != nil {
		t.Fatal(err)
	}
	return path
}

func TestReadDecodes(t *testing.T) {
	for name, content := range map[string]string{
		"UTF-8":          "// é",
		"UTF-8 with BOM": "\xef\xbb\xbf// é",
		"Latin-1":        "// \xe9",
		"UTF-16LE":       "\xff\xfe/\x00/\x00 \x00\xe9\x00",
		"UTF-16BE":       "\xfe\xff\x00/\x00/\x00 \x00\xe9",
	} {
		program, err := Read(write(t, t.TempDir(), "my file.java", content))
		if err != nil || program.Source != "// é" || program.Name != "my file.java" {
			t.Errorf("%s: got %+v, %v", name, program, err)
		}
	}
}

func TestTheWholeFileDecidesItsEncoding(t *testing.T) {
	start := strings.Repeat("// plain\n", 2000)
	for _, end := range []string{"é\u0085", "\xe9\x85"} {
		if program, err := Read(write(t, t.TempDir(), "Main.java", start+end)); err != nil || program.Source != start+"é\u0085" {
			t.Errorf("%q was read as %q: %v", end, strings.TrimPrefix(program.Source, start), err)
		}
	}
}

func TestReadNamesTheCause(t *testing.T) {
	dir := t.TempDir()
	for path, want := range map[string]string{
		filepath.Join(dir, "None.java"): "no such file",
		dir:                             "is a directory",
		write(t, dir, "Big.java", strings.Repeat(" ", MaxSize+1)): "limit of 1 MiB",
		write(t, dir, "Main.class", "\xca\xfe\xba\xbe\x00\x00"):   "binary data",
	} {
		if _, err := Read(path); !badinput.Is(err) || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %q", path, err, want)
		}
	}
}

func TestClasspath(t *testing.T) {
	dir := t.TempDir()
	t.Chdir(dir)
	a, b := write(t, dir, "a.jar", ""), write(t, dir, "b.jar", "")
	write(t, dir, "notes.txt", "")
	got, err := Classpath("b.jar:*")
	if diff := cmp.Diff([]string{b, a, b}, got); diff != "" || err != nil {
		t.Error(diff, err)
	}
	if _, err := Classpath("c.jar"); !badinput.Is(err) {
		t.Errorf("a missing entry gave %v", err)
	}
}
