package fuzz_test

import (
	"context"
	"fmt"
	"strings"
	"testing"

	"github.com/coldcall/coldcall/corpus"
	"github.com/coldcall/coldcall/fuzz"
	"github.com/coldcall/coldcall/oracle"
)

// counter is a whole target that uses only the public API. Running a program prints the number of its
// unsigned shifts. Its compiler has one optimization, which loses a shift.
type counter struct{}

var folding = oracle.Switch{Name: "shift-folding", Compiler: "toy", Off: oracle.Setting{Name: "FoldShifts", Value: "false"}}

func (counter) Info() oracle.TargetInfo { return oracle.TargetInfo{Home: "counter", Release: "1"} }

func (counter) Space() oracle.Space {
	return oracle.Space{InProcess: true, Compilers: []oracle.Compiler{"toy"}, Switches: []oracle.Switch{folding}}
}

func (c counter) NewRunner() oracle.Runner { return c }

func (counter) Close() error { return nil }

func (counter) Load(_ context.Context, program oracle.Program) (oracle.Loaded, error) {
	return shifts(strings.Count(program.Source, ">>>")), nil
}

type shifts int

func (n shifts) Interpret(context.Context, oracle.Plan, oracle.RunOptions) (oracle.Outcome, error) {
	return oracle.Outcome{End: oracle.Finished, Stdout: fmt.Sprintln(n)}, nil
}

func (n shifts) Run(ctx context.Context, p oracle.Plan, how oracle.RunOptions) (oracle.Outcome, oracle.Trace, error) {
	if _, off := p.Setting(folding.Off.Name); !off {
		n = max(n-1, 0)
	}
	outcome, err := n.Interpret(ctx, p, how)
	return outcome, oracle.Trace{Compiled: 1}, err
}

func (shifts) Close() {}

func TestACampaignFindsTheFaultOfAnOutsideTarget(t *testing.T) {
	store, err := corpus.Create(t.TempDir())
	if err != nil {
		t.Fatal(err)
	}
	defer store.Close()
	campaign, err := fuzz.New(fuzz.Config{Targets: []*oracle.Target{oracle.New(counter{})}, Store: store, Seed: 1, Programs: 5})
	if err != nil {
		t.Fatal(err)
	}
	status, err := campaign.Run(t.Context())
	if err != nil || len(status.Findings) != 1 {
		t.Fatalf("got %+v, %v", status.Findings, err)
	}
	if bug := status.Findings[0]; bug.Signature != "wrong-result toy: needs shift-folding" || bug.Tokens == 0 || bug.Tokens > 60 {
		t.Errorf("got %+v", bug)
	}
}
