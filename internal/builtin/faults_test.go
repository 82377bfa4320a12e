package builtin_test

import (
	"testing"

	"github.com/coldcall/coldcall/internal/builtin"
	"github.com/coldcall/coldcall/internal/builtin/fault"
	"github.com/coldcall/coldcall/internal/target"
)

// faultCase is code that a fault gets wrong. If the compiler fails on it, end says how.
type faultCase struct {
	code          snippet
	needsInlining bool
	end           target.End
}

func faultCases() map[fault.ID]faultCase {
	const (
		loop    = "long t = 0; for (int i = 0; i < (n & 7); i++) "
		implOfF = " ### static class A implements F { public int f(int v) { return v + 1; } } static F a = new A();"
		throws  = " ### static int f(int v) { try { if (v > 50) throw new Error(); return v; } finally { s++; } }"
	)
	inlined := func(code snippet) faultCase { return faultCase{code: code, needsInlining: true} }
	return map[fault.ID]faultCase{
		fault.InlineSkipsNullCheck:     inlined("return kinds[n & 3].one();"),
		fault.ResultTypeFromLastReturn: inlined("return f(n).get(); ### static P f(int v) { if (v > 3) return shared; return new Q(v); }"),
		fault.GuardAcceptsSubclasses:   {code: "warm: return kinds[n >>> 31].get();"},
		fault.SecondReceiverRunsFirst:  {code: "warm: return kinds[Math.max(n & 1, n >>> 31 << 1)].get();"},
		fault.HierarchyStopsEarly:      {code: "return a.f(n) + c.f(n);" + implOfF + " static class B extends A {} static class C extends A { public int f(int v) { return -v; } } static F c = new C();"},
		fault.InlinedThrowSkipsFinally: inlined("try { return f(n); } catch (Error e) { return -1; }" + throws),
		fault.CompareSubtracts:         {code: "return Integer.compare(n, 3);"},

		fault.LateInliningLosesFrames:    inlined("warm: return f(n) + 1; ### static int f(int v) { return late(v); } static int late(int v) { return v > 50 ? 1 : 2; }"),
		fault.LateInliningRetriesForever: {code: "return kinds[n & 1].get();", end: target.CompileTimedOut},

		fault.DeoptRepeatsCall:       inlined("warm: return f(n); ### static int f(int v) { s++; return v > 50 ? 1 : 2; }"),
		fault.DeoptTruncatesResult:   {code: "return pause(n + (1L << 40));"},
		fault.DeoptRepeatsStore:      {code: "int q = 9 / n; s++; return q / (n - 1);"},
		fault.DeoptDuplicatesObjects: inlined("warm: P p = new P(n); f(p, n); return p.x; ### static void f(P p, int v) { if (v > 50) p.x = 0; }"),
		fault.DeoptUsesStaleRecord:   {code: "warm: P p = new P(n); if (n < 0) s++; p.x++; if (n > 50) s++; return p.x;"},
		fault.DeoptForgetsLock:       {code: "synchronized (new P(n)) { return pause(n); }"},

		fault.FoldDividesByZero:     {code: "int zero = 0; return n / zero + 1 / zero;", end: target.Crashed},
		fault.FoldSwapsPhisForever:  {code: loop + "n += i; return n;", end: target.CompileTimedOut},
		fault.DivisionRoundsDown:    {code: "return n / 4;"},
		fault.ShiftCountsWrap:       {code: "return n << 20 << 20;"},
		fault.NarrowingIsUndone:     {code: "long wide = n * 5000000000L; return (int) wide;"},
		fault.OffsetIgnoresOverflow: {code: "return n + 1 < 5 ? 1 : 0;"},

		fault.NumberingIgnoresCondition:  {code: "return (n < 3 ? 1 : 0) + (n > 3 ? 2 : 0);"},
		fault.StoreSparesOtherNames:      {code: "P a = kinds[0], b = kinds[n & 1]; a.x = 1; b.x = 2; return a.x;"},
		fault.LoopSummaryMissesBranches:  {code: "s = 0; " + loop + "if (i == 2) s = 9; return s;"},
		fault.SelectAssumesArmOrder:      {code: "int t = 7; if (n > 3) t = n; if (n == 2 || n == 5) s++; return n != 1 ? t : 0;"},
		fault.TripCountRoundsDown:        {code: "for (int i = 0; i < 5; i += 2) n = n * 3 + i; return n;"},
		fault.PeeledExitLosesValues:      {code: "long t = 9; for (int i = 0; i < (n & 7); i++) { if (n == 5) break; t += opaque(i); } return t;"},
		fault.UnrollingMisjudgesParity:   {code: "for (int i = 1; i < 10; i++) n = n * 3 + i; return n;"},
		fault.OneInputProvesMerge:        {code: "P p = n > 3 ? new P(n) : kinds[n & 3]; return p == null ? 1 : 2;"},
		fault.FailedTypeTestCounts:       {code: "P p = kinds[n & 1]; return p instanceof Q ? 0 : ((Q) p).x;"},
		fault.BranchFactOutlivesMerge:    {code: "if (n > 3) opaque(0); return n > 3 ? opaque(1) : 0;"},
		fault.AllocationHoisted:          {code: loop + "{ P p = new P(i); p.next = shared; shared = p; } return shared.next == shared ? 1 : 0;"},
		fault.RangeCheckIgnoresNegatives: {code: "int[] a = new int[4]; kept = a; return a[n % 3];"},
		fault.RangeComparisonOffByOne:    {code: "return (n & 7) < 7 ? 1 : 2;"},
		fault.PredicateMissesLastIndex:   {code: "int[] a = data; long t = 0; for (int i = 0; i < n; i++) t += a[i]; return t;"},
		fault.NestedUnlockStays:          {code: "P p = shared; synchronized (p) { synchronized (p) { return n; } }", end: target.Crashed},
		fault.MergedStoreHitsAll:         {code: "P a = new P(1), b = new P(2); (n > 3 ? a : b).x = n; return a.x * 31 + b.x;"},
		fault.VariableIndexReplaced:      {code: "int[] a = {n, 2}; return a[n & 1];"},
		fault.BoxUseInPhiMissed:          {code: "Integer b = n; if (n > 3) b = 1; kept = b; return 0;", end: target.Crashed},
		fault.DeadStoreIgnoresTraps:      {code: "s = 1; s = 7 / n; return 0;"},
		fault.DeadCodeDropsZeroCheck:     {code: "int unused = 7 / n; return 0;"},
		fault.PhiMovesInSequence:         {code: "int a = 1, b = 2; " + loop + "{ int old = a; a = b; b = old; opaque(i); } return a * 10 + b;"},
	}
}

func TestEachFaultShows(t *testing.T) {
	_, sound := start(t)
	for id, f := range builtin.Faults() {
		t.Run(f.Name, func(t *testing.T) {
			c, ok := faultCases()[fault.ID(id)]
			if !ok {
				t.Fatal("no case")
			}
			program, p := c.code.toCase()
			want, right, _ := both(t, load(t, sound, program), p, target.RunOptions{})
			if describe(right) != describe(want) {
				t.Fatalf("wrong without the fault: %s", firstDifference(describe(right), describe(want)))
			}
			tested, runner := start(t, f.Name)
			loaded := load(t, runner, program)
			_, got, trace := both(t, loaded, p, target.RunOptions{Tree: true})
			switch {
			case describe(got) == describe(want):
				t.Fatal("the fault does not show")
			case c.end != "" && (got.End != c.end || got.Crash.Thread != "builtin" || len(got.Crash.Frames) != 1 || len(trace.Roots) == 0):
				t.Errorf("got %s with roots %v, want %s", describe(got), trace.Roots, c.end)
			}
			switches := tested.Space().Switches
			if _, got, _ := both(t, loaded, p.Without(switches[f.Needs]), target.RunOptions{}); describe(got) != describe(want) {
				t.Errorf("it shows without %s", f.Needs)
			}
			if _, got, _ := both(t, loaded, p.Without(switches[len(switches)-1]), target.RunOptions{}); c.needsInlining && describe(got) != describe(want) {
				t.Error("it shows without inlining")
			}
		})
	}
}
