package mutate

import (
	"flag"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/coldcall/coldcall/internal/hotspot"
	"github.com/coldcall/coldcall/internal/hotspot/javac"
	"github.com/coldcall/coldcall/internal/plan"
	"github.com/coldcall/coldcall/internal/testjdk"
)

var libraryRelease = flag.String("release", "25.0.2", "the JDK whose library the programs call")

func generatorOn(t *testing.T, release string) (Generator, Dialect) {
	t.Helper()
	jdk, err := hotspot.Open(t.Context(), hotspot.Config{Spec: testjdk.Home(t, release)})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { jdk.Close() })
	return NewGenerator(jdk), jdk.Space().Dialect
}

// newerToken returns a token that has, in turn, each of the features that need a JDK.
func newerToken(t *testing.T, generator Generator, seed int, dialect Dialect) Token {
	t.Helper()
	first := slices.Index(Features(), "combinators")
	token := NewToken(uint64(seed), dialect, plan.Stress)
	token.Mix |= 1 << (first + seed%(len(Features())-first))
	token, err := generator.Bind(token)
	if err != nil {
		t.Fatal(err)
	}
	return token
}

func TestLibraryProgramsCompileAndShowNothingOfTheMachine(t *testing.T) {
	generator, dialect := generatorOn(t, *libraryRelease)
	var sources []string
	for seed := range *javacPrograms {
		token := newerToken(t, generator, seed, dialect)
		token.Mix &^= 0x5555555 << (seed % 2) // Too many of the first features would crowd it out.
		program, err := generator.Program(token)
		if err != nil {
			t.Fatal(err)
		}
		sources = append(sources, program.Source)
	}
	all := strings.Join(sources, "")
	for _, want := range []string{"Vector.fromArray(", "UNSAFE.", "MemorySegment", "Stream", "record Part"} {
		if *libraryRelease == "25.0.2" && !strings.Contains(all, want) {
			t.Errorf("no program has %s", want)
		}
	}
	home := testjdk.Home(t, *libraryRelease)
	modules := javac.ModuleOptions(all)
	dir := compile(t, home, sources, modules...)
	comparePrinted(t, interpret(t, home, dir, modules...), interpret(t, home, dir, append(modules,
		"-XX:+UnlockExperimentalVMOptions", "-XX:hashCode=2", "-XX:MaxVectorSize=8", "-XX:-UseCompressedOops", "-XX:+UseSerialGC")...))
}

func TestATokenNamesItsLibrary(t *testing.T) {
	generator, dialect := generatorOn(t, "17.0.3")
	token := newerToken(t, generator, slices.Index(Features(), "text")-slices.Index(Features(), "combinators"), dialect)
	if parsed, err := ParseToken(token.String()); err != nil || parsed.Catalogue == 0 || parsed.Catalogue != token.Catalogue {
		t.Errorf("%s is read as %+v, %v", token, parsed, err)
	}
	other := token
	other.Catalogue++
	for _, c := range []struct {
		Generator
		Token
	}{{Generator{}, token}, {generator, other}} {
		if _, err := c.Generator.Program(c.Token); !strings.Contains(fmt.Sprint(err), "library of another JDK") {
			t.Errorf("%s: %v", c.Token, err)
		}
	}
	for _, name := range []string{"regrow", "recut"} {
		made := 0
		for seed := range uint64(10) {
			parent := token
			parent.Seed += seed // One program may be too short to have a part to change.
			if _, ok := generator.Mutate(parent, slices.Index(Mutators(), name), seed); ok {
				made++
			}
		}
		if made < 3 {
			t.Errorf("%s changed the program for %d of 10 seeds", name, made)
		}
	}
}

func TestOperationsAreThoseOfTheProgram(t *testing.T) {
	generator, dialect := generatorOn(t, *libraryRelease)
	named := 0
	for seed := range 40 {
		token := newerToken(t, generator, seed, dialect)
		token.Mix |= 1 << slices.Index(Features(), "vector-api")
		token, _ = generator.Bind(token)
		program, _ := generator.Program(token)
		operations, err := generator.Operations(token)
		if err != nil || !slices.IsSorted(operations) {
			t.Fatal(operations, err)
		}
		for _, operation := range operations {
			if name, _, isVector := strings.Cut(operation, " "); isVector {
				if named++; !strings.Contains(program.Source, name) {
					t.Errorf("%s has no %s", token, operation)
				}
			}
		}
	}
	if named == 0 {
		t.Error("no program has a vector operation")
	}
}
