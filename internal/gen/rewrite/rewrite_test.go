package rewrite_test

import (
	"errors"
	"flag"
	"os"
	"testing"

	"github.com/coldcall/coldcall/internal/badinput"
	"github.com/coldcall/coldcall/internal/gen/rewrite"
	"github.com/coldcall/coldcall/internal/source"
	"github.com/coldcall/coldcall/internal/target"
	"github.com/coldcall/coldcall/internal/testjdk"
	"github.com/coldcall/coldcall/oracle"
)

var (
	folder  = flag.String("corpus", "testdata", "mutate the Java files in this folder")
	mutants = flag.Int("mutants", 6, "the mutants of each file")
	release = flag.String("release", "21.0.0", "the JDK")
)

func TestMutants(t *testing.T) {
	tested, err := oracle.Open(t.Context(), oracle.Config{Target: testjdk.Home(t, *release)})
	if err != nil {
		t.Fatal(err)
	}
	defer tested.Close()
	checker, javac := tested.NewChecker(), tested.Backend().(target.Attributor)
	defer checker.Close()
	interpret := func(program target.Program) (oracle.Outcome, error) {
		subject, err := checker.Load(t.Context(), program, oracle.Options{Brief: true})
		if err != nil {
			return oracle.Outcome{}, err
		}
		defer subject.Close()
		return subject.Reference(t.Context(), nil)
	}

	t.Run("compile and behave as their program does", func(t *testing.T) {
		paths, err := source.Find(*folder)
		if err != nil {
			t.Fatal(err)
		}
		applied, accepted, rejected, compared := map[string]int{}, 0, 0, 0
		for i, path := range paths {
			program, err := source.Read(path)
			donor, donorErr := source.Read(paths[(i+1)%len(paths)])
			if err := errors.Join(err, donorErr); err != nil {
				t.Fatal(err)
			}
			want, err := interpret(program)
			if err != nil {
				t.Log(err)
				continue
			}
			for seed := range uint64(*mutants) {
				mutant, err := rewrite.Mutate(t.Context(), javac, program, donor, 8, seed+uint64(i)<<32)
				if err != nil {
					t.Fatalf("%s, seed %d: %v", path, seed, err)
				}
				for _, name := range mutant.Applied {
					applied[name]++
				}
				for _, complaint := range mutant.Rejected {
					t.Log(complaint)
				}
				accepted, rejected = accepted+len(mutant.Applied), rejected+len(mutant.Rejected)
				got, err := interpret(target.Program{Name: program.Name, Source: mutant.Source})
				if err != nil && got.End == oracle.TimedOut && *folder != "testdata" {
					continue
				}
				if compared++; err != nil || got.Stdout != want.Stdout || got.Exception != want.Exception {
					t.Errorf("%s, seed %d: got %+v and %v, want %+v, from\n%s", path, seed, got, err, want, mutant.Source)
				}
			}
		}
		t.Logf("javac accepted %d of %d mutations: %v; %d mutants were compared", accepted, accepted+rejected, applied, compared)
		if len(applied) != 6 || rejected*10 > accepted {
			t.Error("a mutator never applies, or javac rejects too much")
		}
	})

	t.Run("depend on the seed alone", func(t *testing.T) {
		text, err := os.ReadFile("testdata/Modern.java")
		if err != nil {
			t.Fatal(err)
		}
		program := target.Program{Name: "Modern.java", Source: string(text)}
		var sources []string
		for _, seed := range []uint64{1, 1, 2} {
			mutant, err := rewrite.Mutate(t.Context(), javac, program, program, 3, seed)
			if err != nil {
				t.Fatal(err)
			}
			sources = append(sources, mutant.Source)
		}
		if sources[0] != sources[1] || sources[0] == sources[2] {
			t.Error("the seed does not decide the mutant")
		}
	})

	t.Run("or there is a cause", func(t *testing.T) {
		empty := target.Program{Source: "class A { public static void main(String[] args) { } }"}
		if _, err := rewrite.Mutate(t.Context(), javac, empty, empty, 1, 1); !errors.Is(err, rewrite.ErrNoPlace) {
			t.Errorf("got %v for an empty main", err)
		}
		if _, err := rewrite.Mutate(t.Context(), javac, target.Program{Source: "class A { int f = g; }"}, empty, 1, 1); !badinput.Is(err) {
			t.Errorf("got %v for an unknown name", err)
		}
	})
}
