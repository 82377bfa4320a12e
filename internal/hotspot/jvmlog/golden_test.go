package jvmlog

import (
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/coldcall/coldcall/internal/target"
)

var update = flag.Bool("update", false, "rewrite testdata/*.golden")

func readLog(t testing.TB, name string) string {
	t.Helper()
	text, err := os.ReadFile(filepath.Join("testdata", name+".log"))
	if err != nil {
		t.Fatal(err)
	}
	return string(text)
}

func describe(log Log) string {
	var out strings.Builder
	for _, c := range log.Compilations {
		fmt.Fprintf(&out, "%+v entry=%d bailout=%q\n", c.Task, c.EntryBCI, c.Bailout)
		for _, call := range c.Calls {
			fmt.Fprintf(&out, "%s@%d %s size=%d inlined=%t %s %q", strings.Repeat("  ", call.Depth),
				call.BCI, call.Callee.Stable(), call.Size, call.Inlined, call.Reason, call.Words)
			if call.Late {
				out.WriteString(" late")
			}
			if call.Line != 0 {
				fmt.Fprintf(&out, " line=%d", call.Line)
			}
			if call.Receiver.Class != "" {
				fmt.Fprintf(&out, " %v", call.Receiver)
			}
			out.WriteByte('\n')
		}
	}
	for _, invalidation := range log.Invalidations {
		fmt.Fprintf(&out, "not entrant: %+v %q\n", invalidation.Task, invalidation.Why)
	}
	return out.String()
}

func TestGolden(t *testing.T) {
	for _, r := range recordings() {
		t.Run(r.name, func(t *testing.T) {
			got, path := describe(Parse(readLog(t, r.name))), filepath.Join("testdata", r.name+".golden")
			if *update {
				if err := os.WriteFile(path, []byte(got), 0o644); err != nil {
					t.Fatal(err)
				}
			}
			want, err := os.ReadFile(path)
			if err != nil {
				t.Fatal(err)
			}
			if diff := cmp.Diff(string(want), got); diff != "" {
				t.Errorf("(-want +got):\n%s", diff)
			}
		})
	}
}

func TestEveryWordingHasAReason(t *testing.T) {
	for _, r := range recordings() {
		for _, c := range Parse(readLog(t, r.name)).Compilations {
			for _, call := range c.Calls {
				if call.Reason == target.ReasonOther && call.Words != graalUndecided {
					t.Errorf("%s: no reason for %q", r.name, call.Words)
				}
			}
		}
	}
}

func FuzzParse(f *testing.F) {
	for _, r := range recordings() {
		f.Add(readLog(f, r.name))
	}
	f.Add("compilation of A.f():\n  at A.f(A.java:1) [bci: 1]:\n    at A.g(A.java:2) [bci: 1]: <Phase> A.h(): yes, trivial\n")
	f.Fuzz(func(t *testing.T, text string) {
		for _, c := range Parse(text).Compilations {
			depth := 0
			for _, call := range c.Calls {
				if call.Depth < 1 || call.Depth > depth+1 || call.Reason == "" {
					t.Fatalf("after depth %d comes %+v", depth, call)
				}
				depth = call.Depth
			}
			if nodes := c.Resolve(noClasses).Nodes; len(nodes) != len(c.Calls) {
				t.Fatalf("%d calls became %d nodes", len(c.Calls), len(nodes))
			}
		}
	})
}

func BenchmarkParse(b *testing.B) {
	text := readLog(b, "21")
	b.SetBytes(int64(len(text)))
	for b.Loop() {
		Parse(text)
	}
}
