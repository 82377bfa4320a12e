package oracle_test

import (
	"context"
	"fmt"
	"log"

	"github.com/coldcall/coldcall/mutate"
	"github.com/coldcall/coldcall/oracle"
)

// This checks a program on the built-in compiler, under the target's own behaviour and one stress plan.
func Example() {
	ctx := context.Background()
	target, err := oracle.Open(ctx, oracle.Config{Target: oracle.Builtin})
	if err != nil {
		log.Fatal(err)
	}
	defer target.Close()
	checker := target.NewChecker()
	defer checker.Close()

	subject, err := checker.Load(ctx, oracle.Program{Source: `public class Main {
		static int twice(int n) { return 2 * n; }
		public static void main(String[] args) { System.out.println(twice(21)); }
	}`}, oracle.Options{})
	if err != nil {
		log.Fatal(err)
	}
	defer subject.Close()
	for n := range 2 {
		result, err := subject.Check(ctx, mutate.FilePlan(n, 1, "stress", target.Space()))
		if err != nil {
			log.Fatal(err)
		}
		fmt.Print(result.Verdict, " ", result.Actual.Stdout)
	}
	// Output:
	// ok 42
	// ok 42
}
