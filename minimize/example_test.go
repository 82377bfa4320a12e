package minimize_test

import (
	"context"
	"fmt"
	"strings"

	"github.com/coldcall/coldcall/minimize"
)

// A real predicate runs the candidate on a compiler. This one stands for a compiler that crashes on any unsigned shift.
func Example() {
	const source = `
public class Main {
    static int calls;

    static int mix(int hash, int value) {
        calls++;
        return hash * 31 + (value >>> 7);
    }

    public static void main(String[] args) {
        int hash = 17;
        for (int n = 0; n < 1000; n++) hash = mix(hash, n);
        System.out.println(hash + " after " + calls);
    }
}`
	fails := func(_ context.Context, c minimize.Candidate) (bool, error) {
		return strings.Contains(c.Program.Source, ">>>"), nil
	}
	result, err := minimize.Case(context.Background(), minimize.Candidate{Program: minimize.Program{Source: source}}, fails, minimize.Options{})
	if err != nil {
		panic(err)
	}
	fmt.Printf("%d tokens, from %d:\n%s", result.TokensAfter, result.TokensBefore, result.Case.Program.Source)
	// Output:
	// 29 tokens, from 88:
	// public class Main {
	//     static int f() { return 0 >>> 0; }
	//
	//     public static void main(String[] a) {}
	// }
}
