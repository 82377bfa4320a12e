package jvmlog

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/coldcall/coldcall/internal/classfile"
)

func noClasses(string) *classfile.Class { return nil }

func sampleLookup(t *testing.T) Lookup {
	dir := compileSample(t)
	return func(name string) *classfile.Class {
		data, err := os.ReadFile(filepath.Join(dir, name+".class"))
		if err != nil {
			return nil
		}
		class, err := classfile.Parse(data)
		if err != nil {
			t.Fatal(err)
		}
		return class
	}
}

// lastTree returns the calls of the root's last compilation that have a site.
func lastTree(t *testing.T, recording, root string, lookup Lookup) []string {
	for _, c := range slices.Backward(Parse(readLog(t, recording)).Compilations) {
		if c.Root.Name != root {
			continue
		}
		var calls []string
		for _, call := range c.Resolve(lookup).Model().Calls {
			if call.Site.Caller != "" {
				calls = append(calls, fmt.Sprintf("%d %s = %s, line %d, inlined %t", call.Depth, call.Site, call.Callee, call.Line, call.Inlined))
			}
		}
		return calls
	}
	t.Fatalf("%s: %s was not compiled", recording, root)
	return nil
}

func TestResolve(t *testing.T) {
	lookup := sampleLookup(t)
	t.Run("each receiver of a bimorphic site gets its own calls", func(t *testing.T) {
		want := []string{
			"1 Main::testVirtual > area #0 = Main$Square::area, line 42, inlined true",
			"2 Main$Square::area > leaf #0 = Main::leaf, line 9, inlined true",
			"2 Main$Square::area > leaf #1 = Main::leaf, line 9, inlined true",
			"1 Main::testVirtual > area #1 = Main$Square::area, line 42, inlined true",
			"2 Main$Square::area > leaf #0 = Main::leaf, line 9, inlined true",
			"2 Main$Square::area > leaf #1 = Main::leaf, line 9, inlined true",
			"1 Main::testVirtual > area #1 = Main$Strip::area, line 42, inlined true",
			"2 Main$Strip::area > leaf #0 = Main::leaf, line 10, inlined true",
			"1 Main::testVirtual > area #2 = Main$Shape::area, line 42, inlined false",
		}
		for _, recording := range []string{"11", "17", "21", "23", "25"} {
			if diff := cmp.Diff(want, lastTree(t, recording, "testVirtual", lookup)); diff != "" {
				t.Errorf("%s (-want +got):\n%s", recording, diff)
			}
		}
	})
	t.Run("sites are found below a method handle", func(t *testing.T) {
		for _, recording := range []string{"8", "11", "17", "21", "23", "25", "25-late", "graal"} {
			got := lastTree(t, recording, "testLate", lookup)
			if want := "4 Main::twice > leaf #1 = Main::leaf, line 26, inlined true"; !slices.Contains(got, want) {
				t.Errorf("%s: no %q in %q", recording, want, got)
			}
		}
	})
}
