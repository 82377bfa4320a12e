package edit

import (
	"strings"
	"testing"

	"github.com/coldcall/coldcall/internal/plan"
)

func TestValueEditsLeaveBoundsAlone(t *testing.T) {
	bounds := []string{"int limit = n & 7;", "int fuel = 9;", "i < limit + 1", "--fuel < 0", "new int[4 + (n & 3)]", "depth <= 0", "depth - 1"}
	const source = `public class Main {
    static int down(int depth) {
        if (depth <= 0) return 0;
        return down(depth - 1);
    }
    static int test0(int n) {
        int limit = n & 7;
        int fuel = 9;
        int[] cells = new int[4 + (n & 3)];
        int acc = down(3);
        for (int i = 0; i < limit + 1; i = (byte) (i + 256)) {
            if (--fuel < 0) break;
            acc += i * 5;
        }
        return acc;
    }
    public static void main(String[] args) { System.out.println(test0(2)); }
}`
	for name, edit := range map[string]Edit{"constant": Constant, "operator": Operator} {
		for seed := range uint64(40) {
			mutant, ok := Apply(edit, source, seed, plan.Portable)
			if !ok || strings.Contains(mutant, "i * 5;") {
				t.Fatalf("%s, seed %d: the only data was not changed:\n%s", name, seed, mutant)
			}
			for _, bound := range bounds {
				if !strings.Contains(mutant, bound) {
					t.Fatalf("%s, seed %d: %q was changed:\n%s", name, seed, bound, mutant)
				}
			}
		}
	}
}
