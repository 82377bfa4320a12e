package outline

import (
	"fmt"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
)

const tricky = `/* class Fake { */ package p.q;
import java.util.*; // class Fake {
@SuppressWarnings({"all"}) public final class Main<T extends List<T>> {
    static final Class<?> TYPE = Main.class;
    static int[] table = {1, '}', '\''};
    static Runnable task = new Runnable() { public void run() { System.exit(3); } };
    static { String s = "\"} class Fake {"; }
    String block = """
        } " class Fake {
        """;
    enum Color { RED(1) { int hue() { return 1; } }, GREEN(2); Color(int n) { } static int count() { return 2; } }
    record Pair(int a, int b) { interface Deep { static void f(final int n) { } void g(); } }
    @Deprecated private static <K> Map<K, int[]> run(int n, Map<K, K> both) throws java.io.IOException, Error { return null; }
    public static void main(String args[]) { java.lang.System.exit(0); }
}
class Other { static void main(String... words) { } }
`

func TestRead(t *testing.T) {
	file := Read(tricky)
	var got []string
	for _, c := range file.Classes {
		got = append(got, fmt.Sprintf("%s = %s, public %t, main %t", c.Name, c.Path, c.Public != Span{}, c.Main() != nil))
		for _, m := range c.Methods {
			if m.Static {
				got = append(got, fmt.Sprintf("  %s %s%v %s %s", m.Result, m.Name, m.Params, m.Throws, tricky[m.Body.Start:m.Body.End]))
			}
		}
	}
	for _, exit := range file.Exits {
		got = append(got, tricky[exit.Start:exit.End])
	}
	want := []string{
		"p.q.Main = Main, public true, main true",
		"  <K>Map<K,int[]> run[{int n} {Map<K,K> both}] throws java.io.IOException,Error { return null; }",
		"  void main[{String[] args}]  { java.lang.System.exit(0); }",
		"p.q.Main$Color = Main.Color, public false, main false",
		"  int count[]  { return 2; }",
		"p.q.Main$Pair = Main.Pair, public false, main false",
		"p.q.Main$Pair$Deep = Main.Pair.Deep, public false, main false",
		"  void f[{int n}]  { }",
		"p.q.Other = Other, public false, main true",
		"  void main[{String[] words}]  { }",
		"System.exit", "java.lang.System.exit",
	}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("(-want +got):\n%s", diff)
	}
}

func TestAddedMembersAreFoundAndMoveNoLine(t *testing.T) {
	for _, c := range Read(tricky).Classes {
		edited := Apply(tricky, c.AddMembers("static int added(int n) { return n; }"))
		if Read(edited).Class(c.Name).Method("added", "int") == nil {
			t.Errorf("%s lacks the added method:\n%s", c.Name, edited)
		}
		if strings.Count(edited, "\n") != strings.Count(tricky, "\n") {
			t.Errorf("%s: lines moved", c.Name)
		}
	}
}

func FuzzRead(f *testing.F) {
	f.Add(tricky)
	f.Add("class A { @")
	f.Add("class A public {}")
	f.Fuzz(func(t *testing.T, source string) {
		for _, c := range Read(source).Classes {
			if c.Close != 0 && source[c.Close] != '}' {
				t.Fatalf("%s closes at %q", c.Name, source[c.Close:])
			}
			for _, m := range c.Methods {
				if source[m.Body.Start:m.Body.End][0] != '{' {
					t.Fatalf("%s opens at %q", m.Name, source[m.Body.Start:])
				}
			}
		}
	})
}
