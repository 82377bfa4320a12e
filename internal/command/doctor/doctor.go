package doctor

import (
	"context"
	"fmt"
	"strings"

	"github.com/coldcall/coldcall/internal/plan"
	"github.com/coldcall/coldcall/internal/target"
	"github.com/coldcall/coldcall/oracle"
)

// Report is all that the doctor has to say of a target.
type Report struct {
	Target   oracle.TargetInfo `json:"target"`
	Space    oracle.Space      `json:"space"`
	Facts    []target.Fact     `json:"facts"`
	Proofs   []Proof           `json:"proofs"`
	Warnings []string          `json:"warnings"`
}

// Examine describes the target and runs the proofs.
func Examine(ctx context.Context, tested *oracle.Target) (Report, error) {
	r := Report{Target: tested.Info(), Space: tested.Space(), Warnings: []string{}}
	if describer, ok := tested.Backend().(target.Describer); ok {
		facts, warnings := describer.Facts()
		r.Facts, r.Warnings = facts, append(r.Warnings, warnings...)
	}
	r.add("collectors", r.Space.Collectors...)
	for _, compiler := range r.Space.Compilers {
		r.describeCompiler(compiler)
	}
	var err error
	r.Proofs, err = Prove(ctx, tested)
	return r, err
}

func (r *Report) add(name string, values ...string) {
	if len(values) > 0 {
		r.Facts = append(r.Facts, target.Fact{Name: name, Value: strings.Join(values, ", ")})
	}
}

func (r *Report) describeCompiler(compiler plan.Compiler) {
	var controls, switches []string
	for _, offer := range r.Space.Controls {
		for _, control := range offer.Controls {
			if offer.Compiler == compiler {
				controls = append(controls, string(control))
			}
		}
	}
	r.add(fmt.Sprintf("%s inline control", compiler), controls...)
	for _, kind := range []plan.KnobKind{plan.InlineLimit, plan.TrapLimit, plan.StressFlag, plan.Tuning} {
		var knobs []string
		for _, knob := range r.Space.Knobs {
			if knob.Compiler == compiler && knob.Kind == kind {
				knobs = append(knobs, knob.Name)
			}
		}
		r.add(fmt.Sprintf("%s %s flags", compiler, kind), knobs...)
	}
	for _, sw := range r.Space.Switches {
		if sw.Compiler == compiler {
			switches = append(switches, sw.Name)
		}
	}
	r.add(fmt.Sprintf("%s blame switches", compiler), switches...)
}
