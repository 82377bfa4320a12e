package builtin_test

import (
	"testing"

	"github.com/coldcall/coldcall/internal/builtin/option"
	"github.com/coldcall/coldcall/internal/target"
)

// optimizationCase has code on which an optimization fires, and like code on which it must not.
type optimizationCase struct{ fires, declines snippet }

func optimizationCases() [option.NumSwitches]optimizationCase {
	const (
		loop     = "long t = 0; for (int i = 0; i < (n & 7); i++) "
		implOfF  = " ### static class A implements F { public int f(int v) { return v + 1; } } static F a = new A();"
		secondF  = " static class B implements F { public int f(int v) { return v + 2; } }"
		catching = "try { return opaque(n); } catch (IllegalStateException e) { return 0; }"
	)
	return [...]optimizationCase{
		option.FloatIdentities:       {"return (long) (n / 4.0);", "return (long) (n / 3.0 + 0.0);"},
		option.ShiftChains:           {"return n << 20 << 20;", "return n << 3 >> 3;"},
		option.DivisionByConstant:    {"return n / 8 * 9L + n % 8 + (n * 9L) % 4;", "return n / 7;"},
		option.CompareOffsets:        {"return n + 1 == 5 ? 1 : 0;", "return n + 1 < 5 ? 1 : 0;"},
		option.ConversionChains:      {"return (int) (double) n + 1;", "return (int) (float) n + 1;"},
		option.ArraycopyExpansion:    {"data[0] = n; System.arraycopy(data, 0, data, n, 3); return 0;", "System.arraycopy(data, 0, data, 1, n); return 0;"},
		option.NestedLockElision:     {"P p = shared; synchronized (p) { synchronized (p) { return pause(n); } }", "synchronized (shared) { synchronized (data) { return n; } }"},
		option.LockElision:           {"synchronized (new P(n)) { return pause(n); }", "P p = new P(n); kept = p; synchronized (p) { return n; }"},
		option.BoxElimination:        {"Long b = (long) n; pause(0); return b;", "Integer b = n; kept = b; return 0;"},
		option.MergedAllocations:     {"P p = n > 3 ? new P(n) : n < 0 ? null : new Q(2); pause(0); return p.x;", "P p = n > 3 ? new P(n) : shared; return p.x;"},
		option.LoopPredication:       {"for (int i = 0; i < n; i++) data[i] = i; return 0;", "timid: for (int i = 0; i < n; i++) data[i] = i; return 0;"},
		option.PartialUnrolling:      {loop + "t = t * 3 + i; return t;", loop + "t += opaque(i); return t;"},
		option.RangeCheckElimination: {"int[] a = new int[4]; a[n & 3] = 1; return a[n >>> 30];", "int[] a = new int[4]; kept = a; return a[n % 3];"},
		option.StoreElimination:      {"s = 1; s = n; return 0;", "s = 1; s = 7 / n; return 0;"},
		option.MoveCoalescing:        {"return n > 0 ? opaque(1) : 2;", "return n;"},
		option.RecordSharing:         {"P p = new P(n); s = 9 / n; s = 9 / (n - 1); return p.x;", "P p = new P(n); p.x = 9 / n; p.x += 9 / (n - 1); return p.x;"},
		option.StateReuse:            {"return 9 / n + 9 / (n - 1);", "s = 9 / n; return 9 / (n - 1);"},
		option.LoadHoisting:          {loop + "t += s; return t;", loop + "t += s + opaque(i); return t;"},
		option.ArrayReplacement:      {"int[] a = {n, 2}; pause(0); return a[0];", "int[] a = {n, 2}; return a[n & 1];"},
		option.FullUnrolling:         {"for (int i = 0; i < 5; i += 2) n = n * 3 + i; return n;", "for (int i = 0; i < 50; i++) n = n * 3 + i; return n;"},
		option.LoopPeeling:           {loop + "{ if (n == 5) break; t += opaque(i); } return t;", loop + "t += opaque(i); return t;"},
		option.CodeHoisting:          {loop + "t += n * 7; return t;", "int i = 0; do { i = i * 3 + 1; } while (i < 99); return i;"},
		option.IfConversion:          {"return n > 3 ? n + 1 : 7;", "return n > 3 ? 9 / n : 7;"},
		option.BimorphicInlining:     {"warm: return kinds[Math.max(n & 1, n >>> 31 << 1)].get();", "warm: return kinds[n % 3].get();"},
		option.LateDevirtualization:  {"return late(new Q(n)).get(); ### static P late(P p) { return p; }", "return kinds[n & 1].get();"},
		option.MonomorphicInlining:   {"warm: return kinds[n >>> 31].get();", "return kinds[n >>> 31].get();"},
		option.ScalarReplacement:     {"P p = new P(n); p.next = new P(2); pause(0); return p.x + p.next.x;", "P p = new P(n); kept = p; return p.x;"},
		option.LoadingSpeculation:    {"lazy: warm: if (n > 50) a = new B(); return a.f(n);" + implOfF + secondF, "return a.f(n);" + implOfF},
		option.HierarchyAnalysis:     {"return a.f(n);" + implOfF, "return a.f(n);" + implOfF + secondF},
		option.RangeComparison:       {"return (n & 7) < 8 ? opaque(1) : 2;", "return (n & 7) < 7 ? opaque(1) : 2;"},
		option.LoadsAcrossInitializers: {
			"lazy: int t = s; new Late(); return t + s; ### static class Late {}",
			"lazy: int t = s; new Late(); return t + s; ### static class Late { static { s = 64; } }",
		},
		option.LoadsAcrossLoops:     {"s = n; " + loop + "t++; return t + s;", loop + "t++; return t;"},
		option.LoadElimination:      {"s = n; return s;", "s = n; opaque(0); return s;"},
		option.TypeCheckElimination: {"P p = kinds[n & 3]; return p instanceof Q ? ((Q) p).x : 0;", "P p = kinds[n & 3]; return p instanceof R ? 0 : ((Q) p).x;"},
		option.NullCheckElimination: {"P p = kinds[n & 3]; return p == null ? 0 : p.x;", "P p = shared.next; return p == null ? p.x : 0;"},
		option.BranchElimination:    {"if (n > 3) { opaque(0); if (n > 3) return 1; } return 0;", "if (n > 3) opaque(0); return n > 3 ? opaque(1) : 0;"},
		option.ValueNumbering:       {"return n * 7 ^ opaque(n * 7);", "return n > 0 ? opaque(n * 7) : opaque(n * 7);"},
		option.Reassociation:        {"return n + 1 + 2;", "return (long) (n + 1e30 + -1e30);"},
		option.Intrinsics:           {"return Long.rotateRight(n, n) + Math.abs(n);", "return Math.floorMod(n, 3);"},
		option.HandlerPruning:       {"warm: " + catching, catching},
		option.HandlerCompilation:   {catching, "try { return 9 / n; } catch (ArithmeticException e) { return 0; }"},
		option.LateInlining:         {"try { return late(n); } catch (Error e) { return 0; } ### static int late(int v) { if (v < 0) throw new Error(); return v; }", "return opaque(n);"},
		option.ForcedDeoptimization: {"return leave(n) + 1; ### static int leave(int v) { return ++s + v; }", "return opaque(n);"},
		option.BranchPruning:        {"warm: return n > 50 ? 1 : 2;", "warm: return n > 5 ? 1 : 2;"},
		option.OnStackReplacement:   {"osr: long t = n; for (int i = 0; i < 9; i++) t = t * 3 + i; return t;", "osr: return n;"},
		option.TypePropagation:      {"P p = n > 0 ? new Q(1) : new Q(2); return p.get();", "return n > 0 ? 1 : 2;"},
		option.DeadCodeRemoval:      {"int unused = n * n; return 0;", "return opaque(n * n);"},
		option.ConstantFolding:      {"int two = 2; return two * 3;", "return n * n;"},
		option.Inlining:             {"return shared.one();", "return opaque(n);"},
	}
}

func TestEachOptimizationFiresAndDeclines(t *testing.T) {
	_, runner := start(t)
	for id, c := range optimizationCases() {
		s := option.Switch(id)
		t.Run(s.String(), func(t *testing.T) {
			firings := func(code snippet, on bool) int {
				program, p := code.toCase()
				if p.Settings = append(p.Settings, option.VerifyEachPass.Set(1)); !on {
					p.Settings = append(p.Settings, s.Off())
				}
				want, got, trace := both(t, load(t, runner, program), p, target.RunOptions{Events: true})
				if describe(got) != describe(want) || trace.Compiled == 0 {
					t.Errorf("%s\n%d compilations: %s", code, trace.Compiled, firstDifference(describe(got), describe(want)))
				}
				return count(trace, "pass:"+s.String())
			}
			if firings(c.fires, true) == 0 {
				t.Errorf("did not fire on %s", c.fires)
			}
			if firings(c.fires, false) != 0 {
				t.Error("fired while switched off")
			}
			if firings(c.declines, true) != 0 {
				t.Errorf("fired on %s", c.declines)
			}
		})
	}
}

func TestDeoptimizationRebuildsInlinedFrames(t *testing.T) {
	// The trap comes three frames deep, with two replaced objects, a box, two elided locks and two handlers.
	const code snippet = `warm: P p = new P(n); p.next = new Q(n + 1); Long box = n + 1000L;
		try { synchronized (p) { return outer(p, n) + box; } } catch (ArithmeticException e) { return p.next.x + box; } ###
		static int outer(P p, int n) { try { synchronized (p) { return inner(p.next, p, n) + p.x; } } finally { p.next.x *= 2; } }
		static int inner(P q, P p, int n) { q.x++; if (n < 0 || n > 50) p.x = (Thread.holdsLock(p) && p.next == q ? 7 : 0) / (n + 1); return q.x; }`
	program, p := code.toCase()
	_, runner := start(t)
	want, got, trace := both(t, load(t, runner, program), p, target.RunOptions{Events: true})
	if describe(got) != describe(want) {
		t.Error(firstDifference(describe(got), describe(want)))
	}
	for event, least := range map[string]int{"eliminated:allocation": 2, "eliminated:lock": 2, "pass:box-elimination": 1, "trap:unreached": 5, "depth:2": 1} {
		if count(trace, event) < least {
			t.Errorf("%s counted %d, want at least %d", event, count(trace, event), least)
		}
	}
}
