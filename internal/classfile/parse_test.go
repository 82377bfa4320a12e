package classfile_test

import (
	"archive/zip"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/coldcall/coldcall/internal/classfile"
	"github.com/coldcall/coldcall/internal/hotspot/javac"
	"github.com/coldcall/coldcall/internal/hotspot/jdk"
	"github.com/coldcall/coldcall/internal/target"
	"github.com/coldcall/coldcall/internal/testjdk"
)

func shapes(t testing.TB) javac.Class {
	t.Helper()
	j, err := jdk.Find(t.Context(), testjdk.Home(t, "21.0.0"))
	if err != nil {
		t.Fatal(err)
	}
	source, err := os.ReadFile("testdata/Shapes.java")
	if err != nil {
		t.Fatal(err)
	}
	compiler := javac.New(j)
	defer compiler.Close()
	output, err := compiler.Compile(t.Context(), target.Program{Source: string(source)})
	if err != nil {
		t.Fatal(err)
	}
	return output.Classes[0]
}

// The expected offsets and sizes are those that javap prints.
func TestParse(t *testing.T) {
	class := shapes(t)
	c := class.Parsed
	if c.Name != "p.Shapes" || c.Super != "java.lang.Thread" || c.Major != 65 || fmt.Sprint(c.Interfaces, c.Fields) != "[java.lang.Cloneable] [{count J 74 }]" {
		t.Errorf("got %+v", c)
	}
	calls := c.Method("calls", "([ILjava/lang/Runnable;)I")
	var got []string
	for _, call := range calls.Calls {
		if call.Site.Caller != "" {
			got = append(got, fmt.Sprintf("%d %x %s line %d: %s", call.BCI, call.Op, call.Class, call.Line, call.Site))
		}
		if call.Target != nil {
			got = append(got, fmt.Sprint(call.BCI, *call.Target))
		}
	}
	want := []string{
		"1 b9 java.lang.Runnable line 9: p.Shapes::calls > run #0",
		"19 b8 p.Shapes line 10: p.Shapes::calls > wide #0",
		"29 b7 java.lang.Object line 10: p.Shapes::calls > new java.lang.Object #0",
		"36 b8 p.Shapes line 10: p.Shapes::calls > wide #1",
		"47 {p.Shapes lambda$calls$0 ([I)I}",
		"54 b6 java.lang.String line 12: p.Shapes::calls > length #0",
		"58 b9 java.util.function.IntSupplier line 12: p.Shapes::calls > getAsInt #0",
	}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("%+v\n%s", calls, diff)
	}
	wide := c.Method("wide", "(I)I")
	if got := fmt.Sprint(wide.CodeSize, wide.LoopHeads, wide.Calls[0].BCI, wide.Calls[0].Name); got != "102 [2 49] 82𝒳" {
		t.Errorf("got %s", got)
	}
	if native := c.Method("𝒳", "()V"); native == nil || native.CodeSize != 0 {
		t.Errorf("got %+v", native)
	}
	for size := range len(class.Data) {
		if _, err := classfile.Parse(class.Data[:size]); err == nil {
			t.Fatalf("the first %d bytes pass for a class", size)
		}
	}
}

// A wrong operand size would soon read a constant of the wrong kind or branch out of the code.
func TestParseAWholeLibrary(t *testing.T) {
	jar, err := zip.OpenReader(filepath.Join(testjdk.Home(t, "8.0.472"), "lib", "tools.jar"))
	if err != nil {
		t.Fatal(err)
	}
	defer jar.Close()
	parsed := 0
	for _, file := range jar.File {
		name, isClass := strings.CutSuffix(file.Name, ".class")
		if !isClass {
			continue
		}
		data, err := fs.ReadFile(jar, file.Name)
		if err != nil {
			t.Fatal(err)
		}
		if c, err := classfile.Parse(data); err != nil || c.Name != strings.ReplaceAll(name, "/", ".") {
			t.Fatalf("%s: %v", name, err)
		}
		parsed++
	}
	if parsed < 1000 {
		t.Errorf("only %d classes", parsed)
	}
}

func FuzzParse(f *testing.F) {
	f.Add(shapes(f).Data)
	f.Fuzz(func(t *testing.T, data []byte) {
		c, err := classfile.Parse(data)
		if err != nil {
			return
		}
		for _, m := range c.Methods {
			for _, call := range m.Calls {
				if call.BCI >= m.CodeSize {
					t.Errorf("a call at %d in %d bytes", call.BCI, m.CodeSize)
				}
			}
		}
	})
}
