// Package doctor proves that coldcall can steer a target, and would notice its failures.
package doctor

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/coldcall/coldcall/internal/plan"
	"github.com/coldcall/coldcall/internal/target"
	"github.com/coldcall/coldcall/internal/target/sabotage"
	"github.com/coldcall/coldcall/oracle"
)

// Proof is one thing that was tried on a target.
type Proof struct {
	Claim  string `json:"claim"`
	Holds  bool   `json:"holds"`
	Detail string `json:"detail"`
}

// probe calls never, which no warm-up reaches, and always, which any compiler would inline.
const probe = `public class Main {
    static int always(int n) { return n + 1; }
    static int never(int n) { return n * n + (n >> 3) - (n ^ 77); }
    static int test(int n) { return n < 0 ? never(n) : always(n); }
    static long run(int n) { return test(n); }
    public static void main(String[] args) throws Exception {
        System.out.println(run(1) + run(-9));
    }
}
`

// sabotages replace the probe's print statement on the compiled side alone.
const (
	printing    = "System.out.println(run(1) + run(-9));"
	misprinting = "System.out.println(run(2) + run(-9));"
	throwing    = printing + " throw new IllegalStateException();"
	looping     = "for (int n = 0; n >= 0; n = (int) run(n) & 7) { }"
	crashing    = `Class<?> type = Class.forName("sun.misc.Unsafe");
        java.lang.reflect.Field field = type.getDeclaredField("theUnsafe");
        field.setAccessible(true);
        type.getMethod("putAddress", long.class, long.class).invoke(field.get(null), 0L, 0L);`
)

// Prove steers each of the target's compilers, and then stages each kind of failure.
func Prove(ctx context.Context, target *oracle.Target) ([]Proof, error) {
	var proofs []Proof
	for _, compiler := range target.Space().Compilers {
		proof, err := proveSteering(ctx, target, compiler)
		if err != nil {
			return nil, err
		}
		proofs = append(proofs, proof)
	}
	for _, staged := range []struct {
		what, statement string
		want            oracle.Verdict
	}{
		{"wrong output", misprinting, oracle.WrongResult},
		{"a spurious exception", throwing, oracle.WrongResult},
		{"an endless loop", looping, oracle.Hang},
		{"a crash", crashing, oracle.Crash},
	} {
		if staged.want == oracle.Crash && target.Space().InProcess {
			continue // No program can crash it; selftest covers its compiler's crashes.
		}
		broken := oracle.New(sabotage.New(target.Backend(), printing, staged.statement))
		var result oracle.Result
		err := withProbe(ctx, broken, func(subject *oracle.Subject) (err error) {
			result, err = subject.Check(ctx, probePlan(target.Space().Compilers[0]))
			return err
		})
		if err != nil {
			return nil, err
		}
		detail := fmt.Sprintf("%s: %s", result.Verdict, oracle.Difference(result.Expected, result.Actual))
		proofs = append(proofs, Proof{"notices " + staged.what, result.Verdict == staged.want, detail})
	}
	return proofs, nil
}

func probePlan(compiler plan.Compiler) plan.Plan {
	site := func(callee string) plan.Site { return plan.Site{Caller: "Main::test", Callee: callee} }
	p := plan.Plan{Policy: plan.Stress, Compiler: compiler, Trigger: plan.OnDemand, Profile: plan.NoProfile}
	return p.Freeze([]string{"Main::test"}, []plan.Decision{{Site: site("never"), Action: plan.Inline}, {Site: site("always"), Action: plan.Refuse}})
}

func proveSteering(ctx context.Context, tested *oracle.Target, compiler plan.Compiler) (Proof, error) {
	var replay oracle.Replay
	err := withProbe(ctx, tested, func(subject *oracle.Subject) (err error) {
		replay, err = subject.Replay(ctx, probePlan(compiler), 1)
		return err
	})
	logged := func(callee string, inlined bool) bool {
		return slices.ContainsFunc(replay.Trace.Compilations, func(c target.Compilation) bool {
			return slices.ContainsFunc(c.Calls, func(call target.Call) bool { return call.Callee == callee && call.Inlined == inlined })
		})
	}
	forced, refused := logged("Main::never", true), logged("Main::always", false)
	return Proof{
		Claim:  fmt.Sprintf("%s obeys a plan", compiler),
		Holds:  replay.Verdict == oracle.OK && forced && refused,
		Detail: fmt.Sprintf("by its log, a cold call was inlined: %t; a trivial one was kept: %t; verdict: %s", forced, refused, replay.Verdict),
	}, err
}

func withProbe(ctx context.Context, target *oracle.Target, use func(*oracle.Subject) error) (err error) {
	checker := target.NewChecker()
	defer func() { err = errors.Join(err, checker.Close()) }()
	subject, err := checker.Load(ctx, oracle.Program{Source: probe}, oracle.Options{Brief: true})
	if err != nil {
		return err
	}
	defer subject.Close()
	return use(subject)
}
