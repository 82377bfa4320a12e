package escape

import (
	"archive/zip"
	"fmt"
	"io/fs"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/coldcall/coldcall/internal/classfile"
	"github.com/coldcall/coldcall/internal/hotspot/javac"
	"github.com/coldcall/coldcall/internal/hotspot/jdk"
	"github.com/coldcall/coldcall/internal/hotspot/jvmlog"
	"github.com/coldcall/coldcall/internal/target"
	"github.com/coldcall/coldcall/internal/testjdk"
)

const sample = `public class Main {
    static class Box { long wide; Object held; }
    static Object sink;
    static Box inlinedMake() { return new Box(); }
    static void inlinedPass(long pad, Box b) { kept(pad, b); }
    static void kept(long pad, Box b) { }
    static long local() { Box b = inlinedMake(); return b.wide++; }
    static void passed() { inlinedPass(1L, inlinedMake()); }
    static Object returned() { Box b = new Box(); b.held = new int[1]; return b.held; }
    static void stored(Box other) { sink = new Box(); other.held = new Box[1][2]; }
    static void thrown() { throw new Error(); }
    static long merged(int n) {
        Box b = n > 0 ? new Box() : new Box();
        return b.wide;
    }
    static int shaped(int n) { return (new int[n])[0]; }
    static void pruned(int n) { Box b = new Box(); if (n < 0) { absent(); sink = b; } }
    static void absent() { }
    public static void main(String[] args) { }
}`

// treeOf inlines constructors and the methods named inlined*, and leaves absent out.
func treeOf(lookup jvmlog.Lookup, name string) jvmlog.Tree {
	c := jvmlog.Compilation{Task: jvmlog.Task{Root: jvmlog.Method{Class: "Main", Name: name}}}
	var add func(m jvmlog.Method, depth int)
	add = func(m jvmlog.Method, depth int) {
		class := lookup(m.Class)
		if class == nil {
			return
		}
		for _, call := range class.Methods[slices.IndexFunc(class.Methods, func(body classfile.Method) bool { return body.Name == m.Name })].Calls {
			callee, inlined := jvmlog.Method{Class: call.Class, Name: call.Name}, call.Name == "<init>" || strings.HasPrefix(call.Name, "inlined")
			if call.Name != "absent" {
				c.Calls = append(c.Calls, jvmlog.Call{Depth: depth, BCI: call.BCI, Callee: callee, Inlined: inlined})
			}
			if inlined {
				add(callee, depth+1)
			}
		}
	}
	add(c.Root, 1)
	return c.Resolve(lookup)
}

func bothWays(jvmlog.Method, *classfile.Method, int) (bool, bool) { return true, true }

func noneStays(string) bool { return false }

func TestCauses(t *testing.T) {
	j, err := jdk.Find(t.Context(), testjdk.Home(t, "21.0.0"))
	if err != nil {
		t.Fatal(err)
	}
	compiler := javac.New(j)
	defer compiler.Close()
	output, err := compiler.Compile(t.Context(), target.Program{Source: sample})
	if err != nil {
		t.Fatal(err)
	}
	classes := map[string]*classfile.Class{}
	for _, file := range output.Classes {
		if classes[file.Name], err = classfile.ParseCode(file.Data); err != nil {
			t.Fatal(err)
		}
	}
	for root, want := range map[string][]string{
		"local":    {"Main$Box:4 []"},
		"passed":   {"Main$Box:4 [{argument Main::inlinedPass 5 Main::kept}]"},
		"returned": {"Main$Box:9 []", "int[]:9 [{returned Main::returned 9 }]"},
		"stored": {
			"Main$Box:10 [{stored Main::stored 10 the static field Main.sink}]",
			"Main$Box[][]:10 [{stored Main::stored 10 the field Main$Box.held}]",
		},
		"thrown": {"java.lang.Error:11 [{thrown Main::thrown 11 }]"},
		"merged": {"Main$Box:13 [{merged Main::merged 14 }]", "Main$Box:13 [{merged Main::merged 14 }]"},
		"shaped": {"int[]:16 [{array-shape  0 }]"},
		"pruned": {"Main$Box:17 []"},
	} {
		var got []string
		tree := treeOf(func(name string) *classfile.Class { return classes[name] }, root)
		for _, site := range Analyze(tree, Facts{LogsEveryCall: true, Branch: bothWays, Stays: noneStays}) {
			got = append(got, fmt.Sprintf("%s:%d %v", site.Class, site.Line, site.Escapes))
		}
		if diff := cmp.Diff(want, got); diff != "" {
			t.Errorf("%s (-want +got):\n%s", root, diff)
		}
	}
}

// In verified code, a wrong entry in the tables of pops and pushes leaves the
// stack uneven at a join or not empty at a return.
func TestStackIsBalancedInTheJDK(t *testing.T) {
	jar, err := zip.OpenReader(filepath.Join(testjdk.Home(t, "8.0.472"), "jre", "lib", "rt.jar"))
	if err != nil {
		t.Fatal(err)
	}
	defer jar.Close()
	seen := map[uint8]bool{}
	for _, file := range jar.File {
		if !strings.HasPrefix(file.Name, "java/") || !strings.HasSuffix(file.Name, ".class") {
			continue
		}
		data, err := fs.ReadFile(jar, file.Name)
		if err != nil {
			t.Fatal(err)
		}
		class, err := classfile.ParseCode(data)
		if err != nil {
			t.Fatalf("%s: %v", file.Name, err)
		}
		for i := range class.Methods {
			if problem := unbalanced(&class.Methods[i], seen); problem != "" {
				t.Fatalf("%s::%s: %s", class.Name, class.Methods[i].Name, problem)
			}
		}
	}
	if len(seen) < 190 {
		t.Errorf("only %d opcodes were tried", len(seen))
	}
}

func unbalanced(body *classfile.Method, seen map[uint8]bool) string {
	const floor = 4 // Slots below the stack show an underflow.
	a := &analysis{tree: jvmlog.Tree{Body: body}, facts: Facts{Branch: bothWays, Stays: noneStays}, fields: map[field]value{}, methods: map[int]*method{}}
	m, s := a.method(-1, nil), &state{}
	s.pushForeign(floor)
	for _, at := range body.Instructions {
		if entry := m.entries[at.BCI]; entry != nil {
			if s != nil && len(s.stack) != len(entry.stack) {
				return fmt.Sprintf("the stack is uneven at %d", at.BCI)
			}
			s = entry.clone()
		}
		if s == nil {
			continue
		}
		seen[at.Op] = true
		if opIreturn <= at.Op && at.Op <= opReturn {
			if _, result := classfile.Signature(body.Descriptor); len(s.stack) != floor+slotsOf(result) {
				return fmt.Sprintf("%d slots are left at %d", len(s.stack)-floor, at.BCI)
			}
		}
		if !m.step(at, s) {
			s = nil
		}
	}
	return ""
}
