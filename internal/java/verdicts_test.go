package java_test

import (
	"errors"
	"fmt"
	"regexp"
	"strings"
	"testing"

	"github.com/coldcall/coldcall/internal/java"
)

// verdict is one line of testdata/verdicts.txt.
type verdict struct {
	line, source string
	// complaint is empty for a valid program of the subset.
	complaint   string
	unsupported bool
}

func verdicts(t testing.TB) []verdict {
	t.Helper()
	format := regexp.MustCompile(`^(?:ok|(~?)"(.+?)") (file|class|body) (.+)$`)
	frames := map[string]string{"file": "%s", "class": "class T { %s }", "body": "class T { static void f(boolean c, int n, Object o) { %s } }"}
	var list []verdict
	for _, line := range strings.Split(readFile(t, "testdata/verdicts.txt"), "\n") {
		if line == "" || line[0] == '#' {
			continue
		}
		parts := format.FindStringSubmatch(line)
		if parts == nil {
			t.Fatalf("malformed line: %s", line)
		}
		list = append(list, verdict{line, fmt.Sprintf(frames[parts[3]], parts[4]), parts[2], parts[1] != ""})
	}
	return list
}

func TestVerdicts(t *testing.T) {
	for _, v := range verdicts(t) {
		_, err := load(v.source)
		problem, failed := errors.AsType[*java.Error](err)
		if failed != (v.complaint != "") || failed && (!strings.Contains(problem.Message, v.complaint) || problem.Unsupported != v.unsupported) {
			t.Errorf("%s\n\tgot %v", v.line, err)
		}
	}
}

func TestErrorsGiveTheirPlace(t *testing.T) {
	_, err := load("\ufeffclass A {\r\n  /* caf\xe9\r\n */ int f() {\r\n    return missing;\r\n  }\r\n}")
	if want := "Main.java:4:12: cannot find missing"; err == nil || err.Error() != want {
		t.Errorf("got %v, want %s", err, want)
	}
}

func TestLimits(t *testing.T) {
	const deep = 100_000
	field := func(init string) string { return "class A { static A a; int x = " + init + "; }" }
	var chain, locals strings.Builder
	for i := range 2 * java.MaxNesting {
		fmt.Fprintf(&chain, "static final int k%d = A.k%d;", i, i+1)
		fmt.Fprintf(&locals, "int v%d;", i)
	}
	for name, source := range map[string]string{
		"size":        strings.Repeat(" ", java.MaxSourceBytes+1),
		"parentheses": field(strings.Repeat("(", deep) + "1" + strings.Repeat(")", deep)),
		"signs":       field(strings.Repeat("~", deep) + "1"),
		"sum":         field("1" + strings.Repeat("+1", java.MaxNesting+1)),
		"selections":  field(strings.Repeat("a.", deep) + "x"),
		"arrays":      field(strings.Repeat("{", deep)),
		"blocks":      "class A { " + strings.Repeat("{", deep),
		"classes":     strings.Repeat("class A {", deep),
		"constants":   "class A { " + chain.String() + " }",
		"variables":   "class A { {" + locals.String() + "} }",
	} {
		_, err := load(source)
		if problem, ok := errors.AsType[*java.Error](err); !ok || !problem.Unsupported || !strings.Contains(problem.Message, "more than") {
			t.Errorf("%s: got %v, want a limit", name, err)
		}
	}
	mustLoad(t, field("1"+strings.Repeat("+1", java.MaxNesting-1)))
}

func TestCountTokens(t *testing.T) {
	for source, want := range map[string]int{
		"":                                    0,
		"a >>>= 1e-3f; // b c":                4,
		`List<List<T>> x = f("a /* b", '"');`: 15,
		"s = \"\"\"\n a \" b\n\"\"\"; @A::b":  8,
	} {
		if got := java.CountTokens(source); got != want {
			t.Errorf("%q has %d tokens, want %d", source, got, want)
		}
	}
}

// FuzzFrontEnd requires that no input causes a panic, and that printing keeps a valid program valid and unchanged.
func FuzzFrontEnd(f *testing.F) {
	for _, source := range samples(f) {
		f.Add(source)
	}
	for _, v := range verdicts(f) {
		f.Add(v.source)
	}
	f.Fuzz(func(t *testing.T, source string) {
		java.CountTokens(source)
		for l := range java.Lexemes(source) {
			if source[l.Start:l.End()] != l.Text || l.Comment && l.Text[0] != '/' {
				t.Errorf("%+v is not what the source has", l)
			}
		}
		file, err := load(source)
		if err != nil {
			return
		}
		java.Sites(file)
		printed := java.Print(file)
		if again := java.Print(mustLoad(t, printed)); again != printed {
			t.Errorf("printed\n%s\nand then\n%s", printed, again)
		}
	})
}
