package classpath

import (
	"archive/zip"
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/coldcall/coldcall/internal/badinput"
	"github.com/coldcall/coldcall/internal/testjdk"
)

// class returns an empty class file, whose version tells it from others of its name.
func class(name string, major uint16) string {
	data := binary.BigEndian.AppendUint16([]byte("\xca\xfe\xba\xbe\x00\x00"), major)
	data = binary.BigEndian.AppendUint16(append(data, 0, 3, 1), uint16(len(name)))
	return string(data) + name + "\x07\x00\x01" + "\x00\x01\x00\x02" + strings.Repeat("\x00", 10)
}

func archive(t *testing.T, files map[string]string) string {
	t.Helper()
	var data bytes.Buffer
	w := zip.NewWriter(&data)
	for _, name := range slices.Sorted(maps.Keys(files)) {
		entry, err := w.Create(name)
		if err != nil {
			t.Fatal(err)
		}
		entry.Write([]byte(files[name]))
	}
	if err := w.Close(); err != nil {
		t.Fatal(err)
	}
	return data.String()
}

func write(t *testing.T, path, data string) string {
	t.Helper()
	if err := errors.Join(os.MkdirAll(filepath.Dir(path), 0o755), os.WriteFile(path, []byte(data), 0o644)); err != nil {
		t.Fatal(err)
	}
	return path
}

func open(t *testing.T, entries ...string) *Path {
	t.Helper()
	p, err := Open(testjdk.Home(t, "8.0.472"), 21, nil, entries) // Its classes can be read without a JVM.
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { p.Close() })
	return p
}

func survey(t *testing.T, p *Path, inputs ...string) []string {
	t.Helper()
	members, err := p.Survey(inputs, nil)
	if err != nil {
		t.Fatal(err)
	}
	var lines []string
	for _, m := range members {
		lines = append(lines, strings.TrimSpace(fmt.Sprint(m.Name, " ", m.Skip)))
	}
	return lines
}

func TestFatAndMultiReleaseJar(t *testing.T) {
	jar := write(t, filepath.Join(t.TempDir(), "a b.jar"), archive(t, map[string]string{
		manifestFile:                       "Manifest-Version: 1.0\r\nMulti-Release: true\r\n",
		"module-info.class":                class("module-info", 53),
		"java/lang/String.class":           class("java/lang/String", 55),
		"p/A.class":                        class("p/A", 52),
		"p/Moved.class":                    class("q/Moved", 52),
		"META-INF/versions/9/p/A.class":    class("p/A", 53),
		"META-INF/versions/17/p/A.class":   class("p/A", 61),
		"META-INF/versions/99/p/A.class":   class("p/A", 143),
		"META-INF/versions/99/p/New.class": class("p/New", 143),
		"BOOT-INF/classes/app/Main.class":  class("app/Main", 52),
		"BOOT-INF/lib/good.jar":            archive(t, map[string]string{"lib/L.class": class("lib/L", 52), "p/A.class": class("p/A", 50)}),
		"BOOT-INF/lib/bad.jar":             "no jar",
	}))
	p := open(t)
	want := []string{
		"java.lang.String shadowed by the JDK", "module-info module-info", "p.A", "p.Moved", "META-INF/versions/99/p/New.class newer class version",
		"app.Main", "BOOT-INF/lib/bad.jar corrupt entry", "lib.L", "p.A duplicate class",
	}
	if diff := cmp.Diff(want, survey(t, p, jar)); diff != "" {
		t.Error(diff)
	}
	// A finding reopens its class path from the entries alone.
	for _, path := range []*Path{p, open(t, p.Entries()...)} {
		for name, major := range map[string]int{"p.A": 61, "app.Main": 52, "lib.L": 52, "java.lang.String": 52} {
			if c, err := path.Class(name); err != nil || c.Major != major {
				t.Errorf("%s: got %v, or not version %d", name, err, major)
			}
		}
		if _, err := path.Class("p.Moved"); !errors.Is(err, ErrMisplaced) {
			t.Errorf("got %v for a misplaced class", err)
		}
		if _, err := path.Class("p.Absent"); !errors.Is(err, fs.ErrNotExist) {
			t.Errorf("got %v for a missing class", err)
		}
	}
}

func TestFoldersAndLists(t *testing.T) {
	dir := t.TempDir()
	write(t, filepath.Join(dir, "p", "B.class"), class("p/B", 52))
	write(t, filepath.Join(dir, "deep", "d.jar"), archive(t, map[string]string{"D.class": class("D", 52)}))
	top := write(t, filepath.Join(dir, "top.jar"), archive(t, map[string]string{"T.class": class("T", 52)}))
	if err := errors.Join(os.Symlink(top, filepath.Join(dir, "top-1.0.jar")), os.Symlink("absent", filepath.Join(dir, "gone.jar"))); err != nil {
		t.Fatal(err)
	}
	list := write(t, filepath.Join(t.TempDir(), "some.lst"), "# a comment\njava/util/Map$Entry.class\r\n\n p.B # mine\n")
	for input, want := range map[string]string{dir: "[p.B D T]", dir + "/*": "[T]", list: "[java.util.Map$Entry p.B]"} {
		if got := fmt.Sprint(survey(t, open(t), input)); got != want {
			t.Errorf("%s: got %s, want %s", input, got, want)
		}
	}
}

// bomb returns a small archive whose entries claim a large size.
func bomb(t *testing.T, name string, size uint64) string {
	t.Helper()
	var data bytes.Buffer
	w := zip.NewWriter(&data)
	if _, err := w.CreateRaw(&zip.FileHeader{Name: name, Method: zip.Deflate, UncompressedSize64: size}); err != nil {
		t.Fatal(err)
	}
	w.Close()
	return data.String()
}

func TestBadInputsAreNamed(t *testing.T) {
	dir := t.TempDir()
	file := func(name, data string) string { return write(t, filepath.Join(dir, name), data) }
	whole := archive(t, map[string]string{"A.class": class("A", 52)})
	for input, want := range map[string]string{
		filepath.Join(dir, "absent.jar"):             "no such file",
		file("text.jar", "hello"):                    "is not a jar",
		file("short.jar", whole[:len(whole)/2]):      "cut short",
		os.DevNull:                                   "no plain file",
		file("empty.jar", archive(t, nil)):           "holds no class",
		t.TempDir():                                  "holds no class",
		"modules:java.nothing":                       `no module "java.nothing"`,
		file("class.jar", bomb(t, "A.class", 1<<25)): "limit of 16 MiB",
		file("all.jar", bomb(t, "padding", 1<<40)):   "limit of 1024 MiB",
		file("fat.jar", archive(t, map[string]string{"lib/in.jar": bomb(t, "padding", 1<<31)})): "limit of 1024 MiB",
	} {
		if _, err := open(t).Survey([]string{input}, nil); !badinput.Is(err) || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want bad input with %q", input, err, want)
		}
	}
}
