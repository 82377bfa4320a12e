package mutate_test

import (
	"fmt"
	"log"
	"slices"
	"strings"

	"github.com/coldcall/coldcall/mutate"
)

// A token's text is all that it takes to make a mutant's program again.
func Example() {
	parent := mutate.NewToken(42, 0, "stress")
	child, ok := mutate.Mutate(parent, slices.Index(mutate.Mutators(), "outline"), 7)
	if !ok {
		log.Fatal("nothing to outline")
	}

	token, err := mutate.ParseToken(child.String())
	if err != nil {
		log.Fatal(err)
	}
	program, err := mutate.Program(token)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println("outlined:", strings.Contains(program.Source, "outlined1("))
	fmt.Println("policy:", mutate.Plan(token, mutate.Space{}).Policy)
	// Output:
	// outlined: true
	// policy: stress
}
