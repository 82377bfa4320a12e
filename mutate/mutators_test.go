package mutate

import (
	"fmt"
	"reflect"
	"strings"
	"testing"

	"github.com/coldcall/coldcall/internal/badinput"
	"github.com/coldcall/coldcall/internal/java"
	"github.com/coldcall/coldcall/internal/plan"
)

func source(t *testing.T, token Token) string {
	t.Helper()
	program, err := Program(token)
	if err != nil {
		t.Fatal(err)
	}
	return program.Source
}

func mustCheck(t *testing.T, what, source string) {
	t.Helper()
	file, err := java.Parse("Main.java", source)
	if err == nil {
		err = java.Check(file)
	}
	if err != nil {
		t.Fatalf("%s: %v", what, err)
	}
}

// mutant appends a seeded chain of mutations.
func mutant(token Token, steps int) Token {
	for i := range uint64(steps) {
		roll := plan.Hash(token.Seed + i<<32)
		token.Mutations = append(token.Mutations, plan.Mutation{Mutator: uint8(roll % uint64(len(Mutators()))), Seed: uint16(roll >> 32)})
	}
	return token
}

func TestEachMutatorChangesItsHalfOfTheCase(t *testing.T) {
	const seeds = 20
	for index, name := range Mutators() {
		changed := 0
		for seed := range uint64(seeds) {
			parent := NewToken(seed, plan.Portable, plan.Stress)
			if name == "recut" {
				parent.Dialect = plan.Java8 // The built-in target's programs are not cut.
			}
			child, ok := Mutate(parent, index, seed)
			if !ok {
				continue
			}
			replayed, err := ParseToken(child.String())
			if err != nil {
				t.Fatal(err)
			}
			mustCheck(t, child.String(), source(t, replayed))
			newProgram := source(t, replayed) != source(t, parent)
			newPlan := !reflect.DeepEqual(Plan(replayed, jvmSpace()), Plan(parent, jvmSpace()))
			if ofPlan := strings.HasPrefix(name, "plan-"); newProgram == ofPlan || newPlan && !ofPlan {
				t.Errorf("%s on seed %d: new program %t, new plan %t", name, seed, newProgram, newPlan)
			}
			if newProgram || newPlan {
				changed++
			}
		}
		if changed < seeds/3 {
			t.Errorf("%s changed only %d of %d cases", name, changed, seeds)
		}
	}
}

func TestFullChainsCheckAndAreCapped(t *testing.T) {
	for seed := range uint64(40) {
		token := mutant(NewToken(seed, plan.Portable, plan.Stress), plan.MaxMutations)
		token.Dialect = plan.Java21 // With the built-in target's features, it stays in the subset.
		mustCheck(t, token.String(), source(t, token))
		if _, ok := Mutate(token, len(Mutators())-1, seed); ok {
			t.Fatalf("%s took one more mutation", token)
		}
	}
}

func TestMutateSourceEditsAUsersProgram(t *testing.T) {
	const text = `package shop;
class Till {
    static int tax(int price) { return price * 19 / 100; }
    public static void main(String[] args) {
        int total = 0;
        total += tax(args.length + 250);
        System.out.println(total);
    }
}`
	for index, name := range Mutators() {
		edited := false
		for seed := range uint64(8) {
			if mutant, ok := MutateSource(text, index, seed); ok {
				mustCheck(t, name, mutant)
				edited = true
			}
		}
		if want := mutators()[index].edit != nil; edited != want {
			t.Errorf("%s: edited %t, want %t", name, edited, want)
		}
	}
	if _, ok := MutateSource("enum Main { A }", 0, 1); ok {
		t.Error("a program outside the subset was mutated")
	}
}

func TestProgramRejectsTokensThatItCannotHaveMade(t *testing.T) {
	future, unknown := NewToken(1, plan.Portable, plan.Cold), NewToken(1, plan.Portable, plan.Cold)
	future.Version++
	unknown.Mutations = []plan.Mutation{{Mutator: 200}}
	for cause, token := range map[string]Token{fmt.Sprint("generator version ", future.Version): future, "no mutator 200": unknown} {
		if _, err := Program(token); !badinput.Is(err) || !strings.Contains(err.Error(), cause) {
			t.Errorf("got %v, want bad input: %s", err, cause)
		}
	}
}
