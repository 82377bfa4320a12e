package builtin_test

import (
	"flag"
	"path/filepath"
	"testing"

	"github.com/coldcall/coldcall/internal/hotspot"
	"github.com/coldcall/coldcall/internal/plan"
	"github.com/coldcall/coldcall/internal/target"
	"github.com/coldcall/coldcall/internal/testjdk"
)

var javaProgramCount = flag.Int("java-programs", 20, "how many generated programs to compare with java -Xint")

func TestOutputEqualsThatOfJava(t *testing.T) {
	jdk, err := hotspot.Open(t.Context(), hotspot.Config{Spec: testjdk.Home(t, "21.0.0")})
	if err != nil {
		t.Fatal(err)
	}
	defer jdk.Close()
	java := jdk.NewRunner()
	defer java.Close()
	reference := func(t *testing.T, loaded target.Loaded, p plan.Plan) target.Outcome {
		outcome, err := loaded.Interpret(t.Context(), p, target.RunOptions{Patience: target.Normal})
		if err != nil || outcome.End != target.Finished {
			t.Fatalf("java: %v %s", err, describe(outcome))
		}
		return outcome
	}
	tested, builtin := start(t)

	for _, name := range []string{"testdata/Language.java", "testdata/Library.java", "../java/testdata/Tour.java"} {
		t.Run(filepath.Base(name), func(t *testing.T) {
			program := readProgram(t, name)
			checkPrints(t, load(t, builtin, program), reference(t, load(t, java, program), plan.Plan{}).Stdout)
		})
	}
	t.Run("generated", func(t *testing.T) {
		for seed := *firstSeed; seed < *firstSeed+uint64(*javaProgramCount); seed++ {
			program, plans := generated(t, seed, plan.Stress, tested.Space())
			// A warm-up this short is never cut, so both make the same calls.
			p := plans[seed%3]
			p.Warmup = min(p.Warmup, 3)
			inJava := load(t, java, program)
			want := describe(reference(t, inJava, p))
			inJava.Close()
			interpreted, compiled, _ := both(t, load(t, builtin, program), p, target.RunOptions{})
			if describe(interpreted) != want || describe(compiled) != want {
				t.Errorf("seed %d: interpreted: %s\ncompiled: %s", seed, firstDifference(describe(interpreted), want), firstDifference(describe(compiled), want))
			}
		}
	})
}
