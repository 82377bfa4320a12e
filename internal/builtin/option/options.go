package option

import (
	"strconv"

	"github.com/coldcall/coldcall/internal/badinput"
	"github.com/coldcall/coldcall/internal/plan"
)

// Options is the state of every switch and limit.
type Options struct {
	Off    [NumSwitches]bool
	Limits [NumLimits]int
}

// Parse applies a plan's settings to the defaults. It passes over the names
// that it does not know, so that a JVM's plan can be tried on the built-in target.
func Parse(settings []plan.Setting) (Options, error) {
	var o Options
	specs := limitSpecs()
	for limit, spec := range specs {
		o.Limits[limit] = spec.initial
	}
	for _, setting := range settings {
		for limit, spec := range specs {
			if setting.Name != spec.name {
				continue
			}
			value, err := strconv.Atoi(setting.Value)
			if err != nil || value < 0 || value > spec.max {
				return o, badinput.Errorf("setting %s is %q: use a whole number from 0 to %d", setting.Name, setting.Value, spec.max)
			}
			o.Limits[limit] = value
		}
		for s := range NumSwitches {
			if setting.Name != s.String() {
				continue
			}
			if setting.Value != "true" && setting.Value != "false" {
				return o, badinput.Errorf("setting %s is %q: use true or false", setting.Name, setting.Value)
			}
			o.Off[s] = setting.Value == "false"
		}
	}
	return o, nil
}
