// Package gen writes call-heavy Java programs from a seed.
package gen

import (
	"fmt"

	"github.com/coldcall/coldcall/internal/plan"
)

// Features names the bits of a plan.Mix.
func Features() []string { return []string{"arithmetic"} }

// DrawMix returns a seed's own mix of features.
func DrawMix(seed uint64) plan.Mix { return plan.Mix(plan.Hash(seed, "mix") & 1) }

// Program returns the source of class Main.
func Program(seed uint64, _ plan.Mix, _ plan.Dialect) string {
	return fmt.Sprintf(`public class Main {
    static int scale(int x) { return x * %d + 1; }
    static int test0(int n) { return n < 0 ? scale(-n) : scale(n) ^ n; }
    static long run(int n) { return test0(n); }
    public static void main(String[] args) {
        for (int n = -2; n < 9; n++) System.out.println(run(n));
    }
}
`, plan.Hash(seed)%1000)
}
