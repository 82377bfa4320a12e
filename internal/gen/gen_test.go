package gen

import (
	"testing"

	"github.com/coldcall/coldcall/internal/java"
	"github.com/coldcall/coldcall/internal/plan"
)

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

func TestEveryProgramChecks(t *testing.T) {
	for seed := range uint64(1500) {
		dialect, mix := dialects()[seed%5], DrawMix(seed)
		if seed%7 == 0 {
			mix = plan.Mix(plan.Hash(seed))
		}
		if err := check(Program(seed, mix, dialect)); err != nil {
			t.Errorf("seed %d, mix %#x, dialect %d: %v", seed, mix, dialect, err)
		}
	}
}
