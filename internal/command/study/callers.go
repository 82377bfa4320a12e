package study

import (
	"context"
	"fmt"
	"strings"

	"github.com/coldcall/coldcall/internal/badinput"
	"github.com/coldcall/coldcall/internal/java/outline"
	"github.com/coldcall/coldcall/internal/plan"
	"github.com/coldcall/coldcall/internal/target"
)

// AddCallers puts a chain of static methods above the driver, and returns them
// from the innermost. Each only calls the one before it. No experiment may be
// under way.
func (s *Subject) AddCallers(ctx context.Context, count int) ([]target.Method, error) {
	program := s.request.Program
	className, callee, _ := strings.Cut(s.Driver.Name, "::")
	class := outline.Read(program.Source).Class(className)
	if class == nil || class.Method(callee, s.Driver.Params...) == nil {
		return nil, badinput.Errorf("cannot add callers above %s: it is not declared in a named class", s.Driver)
	}
	driver := class.Method(callee, s.Driver.Params...)
	param, argument, verb := "int n", "n", "return "
	if len(driver.Params) == 0 {
		param, argument = "", ""
	}
	if strings.HasSuffix(">"+driver.Result, ">void") {
		verb = ""
	}
	var members strings.Builder
	callers := make([]target.Method, count)
	for i := range callers {
		name := fmt.Sprintf("caller$%d", i+1)
		fmt.Fprintf(&members, "static %s %s(%s) %s { %s%s(%s); } ", driver.Result, name, param, driver.Throws, verb, callee, argument)
		callers[i], callee = target.Method{Name: plan.MethodName(className, name), Params: s.Driver.Params, Static: true}, name
	}
	program.Source = outline.Apply(program.Source, class.AddMembers(members.String()))
	experiments, err := s.experimenter.OpenExperiments(ctx, program)
	if err != nil {
		return nil, fmt.Errorf("add callers above %s: %w", s.Driver, err)
	}
	old := s.experiments
	s.experiments = experiments
	return callers, old.Close()
}
