package gen

import (
	"crypto/sha256"
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/coldcall/coldcall/internal/java"
	"github.com/coldcall/coldcall/internal/plan"
)

var update = flag.Bool("update", false, "rewrite the golden file")

func dialects() []plan.Dialect {
	return []plan.Dialect{plan.Portable, plan.Java8, plan.Java11, plan.Java17, plan.Java21}
}

func check(source string) error {
	file, err := java.Parse("Main.java", source)
	if err != nil {
		return err
	}
	return java.Check(file)
}

func TestProgramsOfTheOlderFeaturesStayInTheSubset(t *testing.T) {
	for seed := range uint64(600) {
		dialect, mix := dialects()[seed%5], DrawMix(seed, plan.Portable)
		if seed%7 == 0 {
			mix = plan.Mix(plan.Hash(seed)) & (1<<combinators - 1)
		}
		if err := check(Program(Request{Seed: seed, Mix: mix, Dialect: dialect})); err != nil {
			t.Errorf("seed %d, mix %#x, dialect %d: %v", seed, mix, dialect, err)
		}
	}
}

func TestOutputBelongsToTheVersion(t *testing.T) {
	var got strings.Builder
	for _, dialect := range dialects() {
		sum := sha256.New()
		for seed := range uint64(50) {
			sum.Write([]byte(Program(Request{Seed: seed, Mix: DrawMix(seed, dialect), Dialect: dialect})))
		}
		fmt.Fprintf(&got, "dialect %d: %x\n", dialect, sum.Sum(nil))
	}
	path := filepath.Join("testdata", fmt.Sprintf("version%d.golden", plan.GeneratorVersion))
	if *update {
		if err := os.WriteFile(path, []byte(got.String()), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	if want, err := os.ReadFile(path); err != nil || got.String() != string(want) {
		t.Errorf("seeds give other programs than %s records (%v): raise plan.GeneratorVersion, and run this test with -update", path, err)
	}
}

func TestFeaturesHaveNamesAndThemesReachThemAll(t *testing.T) {
	if len(Features()) != int(featureCount) {
		t.Fatalf("%d names for %d features", len(Features()), featureCount)
	}
	for f := range featureCount {
		if !slices.ContainsFunc(themes(), func(t theme) bool { return t.core == f || slices.Contains(t.friends, f) }) {
			t.Errorf("no theme has %s", Features()[f])
		}
	}
}

func TestAFeatureBringsItsShapesAndOnlyThen(t *testing.T) {
	for f, mark := range map[feature]string{
		locks:         `synchronized`,
		copies:        `\.clone\(\)`,
		vectors:       `[kK]ernel\d`,
		builders:      `new StringBu`,
		lambdas:       `\.apply\(`,
		handles:       `VarHandle`,
		combinators:   `guardWithTest|catchException|Loop\(`,
		records:       `case Part\d+\(`,
		enums:         `enum Kind`,
		generics:      `extends Cell<`,
		resources:     `try \(Resource`,
		concatenation: `StringConcatFactory`,
		switches:      `switch \(`,
		recursion:     `depth - 1`,
		callChains:    `link\d`,
		lateClasses:   `class Late`,
		volatiles:     `volatile`,
		extremeLoops:  `fuel\d`,
		loops:         `testNest\d`,
		comparisons:   `ladder\d`,
	} {
		shape := regexp.MustCompile(mark)
		count := func(mix plan.Mix) (n int) {
			for seed := range uint64(12) {
				n += len(shape.FindAllString(Program(Request{Seed: seed, Mix: mix, Dialect: plan.Java21}), 1))
			}
			return n
		}
		if with, without := count(1<<f), count(0); with == 0 || without > 0 {
			t.Errorf("%s: %s is in %d programs with it, and %d without", Features()[f], mark, with, without)
		}
	}
}

func TestEveryPatternHasItsType(t *testing.T) {
	for _, r := range slices.Concat(idiomRows(), libraryRows(), stringRows()) {
		for _, p := range r.patterns(idioms) {
			g := newGenerator(Request{Seed: 1, Dialect: plan.Java21})
			g.body = &body{trips: 1}
			g.define(method{name: "test0", result: p.result, params: []variable{{typ: p.of}}}, func() {
				// Boxing takes only the exact type, which a switch on the expression would need too.
				g.line("%s boxed = %s;", p.result.box(), g.expand(p, 0))
				g.line("return boxed;")
			})
			if err := check(g.source()); err != nil {
				t.Errorf("%s for %s: %v", p.text, p.of, err)
			}
		}
	}
}

func TestBareDropsOnlyAnOuterPair(t *testing.T) {
	for expr, want := range map[string]string{"(a + b)": "a + b", "(a) + (b)": "(a) + (b)", "((int) a).x": "((int) a).x", "f(a)": "f(a)"} {
		if got := bare(expr); got != want {
			t.Errorf("bare(%q) = %q, want %q", expr, got, want)
		}
	}
}

func TestOnlyInliningNestsLocks(t *testing.T) {
	syncs := func(node java.Node, visit func(*java.Sync)) {
		java.Walk(node, java.Visitor{Stmt: func(slot *java.Stmt) bool {
			if sync, ok := (*slot).(*java.Sync); ok {
				visit(sync)
			}
			return true
		}})
	}
	for seed := range uint64(30) {
		file, err := java.Parse("Main.java", Program(Request{Seed: seed, Mix: 1<<locks | 1<<exceptions, Dialect: plan.Java21}))
		if err != nil {
			t.Fatal(err)
		}
		syncs(file, func(outer *java.Sync) {
			syncs(outer.Body, func(inner *java.Sync) { t.Errorf("seed %d: nested lock on line %d", seed, inner.Line) })
		})
	}
}
