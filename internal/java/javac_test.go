package java_test

import (
	"errors"
	"flag"
	"fmt"
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/coldcall/coldcall/internal/badinput"
	"github.com/coldcall/coldcall/internal/hotspot/javac"
	"github.com/coldcall/coldcall/internal/hotspot/jdk"
	"github.com/coldcall/coldcall/internal/java"
	"github.com/coldcall/coldcall/internal/plan"
	"github.com/coldcall/coldcall/internal/target"
	"github.com/coldcall/coldcall/internal/testjdk"
)

var (
	mutants    = flag.Int("mutants", 150, "how many mutants to compare with javac")
	mutantSeed = flag.Uint64("mutant-seed", 1, "the seed of the mutants")
)

// compileFunc returns javac's classes, or else its complaint.
type compileFunc func(t *testing.T, source string) (*javac.Output, error)

// TestAgainstJavac shares one warm javac among its parts.
func TestAgainstJavac(t *testing.T) {
	found, err := jdk.Find(t.Context(), testjdk.Home(t, "21.0.0"))
	if err != nil {
		t.Fatal(err)
	}
	compiler := javac.New(found)
	defer compiler.Close()
	compile := func(t *testing.T, source string) (*javac.Output, error) {
		output, err := compiler.CompileClasses(t.Context(), target.Program{Source: source})
		if err != nil && !badinput.Is(err) {
			t.Fatal(err)
		}
		return output, err
	}
	t.Run("verdicts", func(t *testing.T) { compareVerdicts(t, compile) })
	t.Run("mutants", func(t *testing.T) { compareMutants(t, compile) })
	t.Run("constants", func(t *testing.T) { compareConstants(t, compile) })
	t.Run("library", func(t *testing.T) { compareLibrary(t, compile) })
	t.Run("sites", func(t *testing.T) { compareSites(t, compile) })
}

func compareVerdicts(t *testing.T, compile compileFunc) {
	for _, v := range verdicts(t) {
		if _, err := compile(t, v.source); (err == nil) != (v.complaint == "" || v.unsupported) {
			t.Errorf("%s\n\tjavac says %v", v.line, err)
		}
	}
}

// compareMutants damages valid programs word by word, and keeps those that still parse.
func compareMutants(t *testing.T, compile compileFunc) {
	random := rand.New(rand.NewPCG(*mutantSeed, 0))
	var small []string
	for _, v := range verdicts(t) {
		if !v.unsupported {
			small = append(small, v.source)
		}
	}
	pools := [][]string{small, {java.Print(mustLoad(t, readFile(t, "testdata/Tour.java")))}}
	valid := 0
	for compared := 0; compared < *mutants; {
		pool := pools[compared%2]
		source, change := mutant(random, pool[random.IntN(len(pool))])
		file, err := java.Parse("Main.java", source)
		if err != nil {
			continue
		}
		err = java.Check(file)
		if problem, ok := errors.AsType[*java.Error](err); ok && problem.Unsupported {
			continue
		}
		if compared++; err == nil {
			valid++
		}
		if _, javacErr := compile(t, java.Print(file)); (err == nil) != (javacErr == nil) {
			t.Errorf("seed %d, at %q:\n\tCheck says %v\n\tjavac says %v", *mutantSeed, change, err, javacErr)
		}
	}
	if t.Logf("%d of %d mutants are valid", valid, *mutants); valid < *mutants/10 || valid > *mutants*9/10 {
		t.Error("the mutants test only one verdict")
	}
}

var word = regexp.MustCompile(`"[^"]*"|'[^']*'|[\w.]*\d[\w.]*|\w+|[-.+*/%&|^<>=!]+|\S`)

// mutant replaces up to a few words by others of the program, and also returns the text around them.
func mutant(random *rand.Rand, source string) (mutated, change string) {
	words := word.FindAllString(source, -1)
	span := func() (start, end int) {
		start = random.IntN(len(words))
		return start, min(start+[]int{0, 1, 1, 1, 1, 2, 3, 4, 6, 9}[random.IntN(10)], len(words))
	}
	start, end := span()
	from, to := span()
	words = slices.Concat(words[:start], words[from:to], words[end:])
	const context = 30
	return strings.Join(words, " "), strings.Join(words[max(start-context, 0):min(start+context, len(words))], " ")
}

// compareConstants uses a variable that is assigned only if javac folds an expression to the value that Check does.
func compareConstants(t *testing.T, compile compileFunc) {
	random := rand.New(rand.NewPCG(*mutantSeed, 1))
	var methods strings.Builder
	for count := 0; count < 1000; {
		text := java.Print(randomExpr(random, 3, true))
		file, err := load("class T { static final Object X = " + text + "; }")
		if err != nil || file.Classes[0].Fields[0].Init.Info().Const == nil {
			continue
		}
		count++
		value := java.Print(&java.Literal{Value: *file.Classes[0].Fields[0].Init.Info().Const})
		fmt.Fprintf(&methods, "int f%d() { int x; if (\"\" + (%s) == \"\" + %s) x = 1; return x; }\n", count, text, value)
	}
	mustCompile(t, compile, "class T {\n"+methods.String()+"}")
}

// mustCompile quotes the line that javac complains of.
func mustCompile(t *testing.T, compile compileFunc, source string) {
	t.Helper()
	if _, err := compile(t, source); err != nil {
		line := 1
		_, _ = fmt.Sscanf(err.Error(), "Main.java:%d", &line)
		t.Errorf("%v\n\t%s", err, strings.Split(source, "\n")[line-1])
	}
}

// compareLibrary has javac compile a use of all that the stubs declare, with their types and exceptions.
func compareLibrary(t *testing.T, compile compileFunc) {
	var body strings.Builder
	for _, class := range java.Library().Classes {
		name := java.NameOf(class.Type()).Name
		for _, above := range append([]*java.Class{class.Super}, class.Interfaces...) {
			if above != nil {
				fmt.Fprintf(&body, "{ %s x = (%s) null; }\n", java.NameOf(above.Type()), name)
			}
		}
		for _, field := range class.Fields {
			if fmt.Fprintf(&body, "{ %s x = %s.%s; }\n", java.NameOf(field.Type), name, field.Name); field.Const != nil {
				fmt.Fprintf(&body, "{ int x; if (\"\" + %s.%s == \"\" + %s) x = 1; x++; }\n", name, field.Name, java.Print(&java.Literal{Value: *field.Const}))
			}
		}
		for i, m := range class.Methods {
			if m.Flags.Has(java.Public) && !(m.IsConstructor() && class.Flags.Has(java.Abstract)) {
				fmt.Fprintf(&body, "%s\n", callerOf(m, fmt.Sprintf("f%d_%d", slices.Index(java.Library().Classes, class), i)))
			}
		}
	}
	source := "class T {\n" + body.String() + "}"
	mustLoad(t, source)
	mustCompile(t, compile, source)
}

func callerOf(m *java.Method, name string) string {
	owner := java.NameOf(m.Owner.Type())
	caller := &java.Method{Name: name, ResultName: java.NameOf(m.Result), Params: []*java.Var{{TypeName: owner, Name: "self"}}}
	var args []java.Expr
	for _, param := range m.Params {
		erased := java.NameOf(param.Type)
		erased.Wildcard = false
		caller.Params = append(caller.Params, &java.Var{TypeName: erased, Name: param.Name})
		args = append(args, java.Ident(param.Name))
	}
	for _, thrown := range m.Throws {
		caller.Throws = append(caller.Throws, java.NameOf(thrown.Type))
	}
	call := &java.Call{X: java.Ident("self"), Name: m.Name, Invocation: java.Invocation{Args: args}}
	if m.Flags.Has(java.Static) {
		call.X = java.Dotted(owner.Name)
	}
	var stmt java.Stmt = &java.Return{X: call}
	if m.IsConstructor() {
		stmt = &java.ExprStmt{X: &java.New{Class: owner, Invocation: call.Invocation}}
	} else if m.Result.Kind() == java.Void {
		stmt = &java.ExprStmt{X: call}
	}
	caller.Body = &java.Block{Stmts: []java.Stmt{stmt}}
	return java.Print(caller)
}

// compareSites requires that each call's site is an instruction on the call's own line.
func compareSites(t *testing.T, compile compileFunc) {
	for _, source := range samples(t) {
		source = java.Print(mustLoad(t, source))
		output, err := compile(t, source)
		if err != nil {
			t.Fatal(err)
		}
		lines := map[plan.Site][]int{}
		for _, class := range output.Classes {
			for _, m := range class.Parsed.Methods {
				for _, call := range m.Calls {
					lines[call.Site] = append(lines[call.Site], call.Line)
				}
			}
		}
		file := mustLoad(t, source)
		sites := java.Sites(file)
		java.Walk(file, java.Visitor{Expr: func(slot *java.Expr) bool {
			if call, ok := (*slot).(*java.Call); ok && call.Method.Owner.Name != "StringBuilder" {
				site, dead := sites[call.ID], java.Print(call) == "tick(7)"
				if dead != (site == plan.Site{}) || !dead && !slices.Contains(lines[site], int(call.Line)) {
					t.Errorf("%s on line %d is %v, which javac has on lines %v", java.Print(call), call.Line, site, lines[site])
				}
			}
			return true
		}})
	}
}
