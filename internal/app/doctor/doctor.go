package doctor

import (
	"context"
	"fmt"
	"strings"

	"github.com/coldcall/coldcall/internal/hotspot"
	"github.com/coldcall/coldcall/internal/hotspot/jdk"
	"github.com/coldcall/coldcall/internal/plan"
	"github.com/coldcall/coldcall/oracle"
)

// Report is all that the doctor has to say of a target.
type Report struct {
	Target   oracle.TargetInfo `json:"target"`
	Space    oracle.Space      `json:"space"`
	Facts    []Fact            `json:"facts"`
	Proofs   []Proof           `json:"proofs"`
	Warnings []string          `json:"warnings"`
}

// Fact is one thing that plans will use.
type Fact struct {
	Name  string `json:"name"`
	Value string `json:"value"`
}

// Examine describes the target and runs the proofs.
func Examine(ctx context.Context, target *oracle.Target) (Report, error) {
	r := Report{Target: target.Info(), Space: target.Space(), Warnings: []string{}}
	if jvm, ok := target.Backend().(*hotspot.Target); ok {
		r.describeJDK(jvm.JDK())
	}
	r.add("collectors", r.Space.Collectors...)
	for _, compiler := range r.Space.Compilers {
		r.describeCompiler(compiler)
	}
	var err error
	r.Proofs, err = Prove(ctx, target)
	return r, err
}

func (r *Report) add(name string, values ...string) {
	if len(values) > 0 {
		r.Facts = append(r.Facts, Fact{name, strings.Join(values, ", ")})
	}
}

func (r *Report) describeJDK(kit *jdk.JDK) {
	build, baseline := "product", "emulated"
	if kit.Debug {
		build = "debug, with assertions and develop flags"
	}
	if kit.Has("InlineColdMethods") {
		baseline = "-XX:+InlineColdMethods"
	}
	r.add("build", build)
	r.add("cold baseline", baseline)
	for _, name := range jdk.OptionVariables() {
		r.Warnings = append(r.Warnings, fmt.Sprintf("%s is set. coldcall hides it from the JVMs that it starts; pass its flags with --jvm-flag if you want them.", name))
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
