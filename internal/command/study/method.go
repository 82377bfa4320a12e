package study

import (
	"slices"
	"strings"

	"github.com/coldcall/coldcall/internal/badinput"
	"github.com/coldcall/coldcall/internal/format"
	"github.com/coldcall/coldcall/internal/target"
)

// mostCandidates bounds the list in an error.
const mostCandidates = 30

// choose finds the method under study, and the one that the experiment calls.
func choose(methods []target.Method, methodName, driverName string) (method, driver target.Method, err error) {
	if method, err = find(methods, "--method", methodName); err != nil {
		return method, driver, err
	}
	drivers := keep(methods, isDriver)
	if driverName == "" {
		if !isDriver(method) {
			err = badinput.Errorf("%s cannot be called directly: name a --driver that reaches it, a static method with no parameter or one int%s", method, list(drivers))
		}
		return method, method, err
	}
	if fitting := keep(drivers, matcher(driverName)); len(fitting) == 1 {
		return method, fitting[0], nil
	}
	if driver, err = find(methods, "--driver", driverName); err == nil {
		err = badinput.Errorf("--driver %s is not a static method with no parameter or one int%s", driver, list(drivers))
	}
	return method, driver, err
}

func isDriver(m target.Method) bool {
	return m.Static && !strings.HasSuffix(m.Name, "::<clinit>") && (len(m.Params) == 0 || slices.Equal(m.Params, []string{"int"}))
}

func find(methods []target.Method, flag, name string) (target.Method, error) {
	found := keep(methods, matcher(name))
	if exact := keep(found, func(m target.Method) bool { return m.Name == name || m.String() == name }); len(exact) > 0 {
		found = exact
	}
	switch len(found) {
	case 1:
		return found[0], nil
	case 0:
		return target.Method{}, badinput.Errorf("%s %q names no method of the program%s", flag, name, list(nearest(methods, name)))
	}
	return target.Method{}, badinput.Errorf("%s %q is ambiguous%s", flag, name, list(found))
}

// Matching returns the plan.MethodName of each method that one of the names
// fits. A name may end in "*".
func (s *Subject) Matching(flag string, names []string) ([]string, error) {
	var all []string
	for _, name := range names {
		found := keep(s.experiments.Methods(), matcher(name))
		if len(found) == 0 {
			return nil, badinput.Errorf("%s %q names no method of the program%s", flag, name, list(nearest(s.experiments.Methods(), name)))
		}
		for _, m := range found {
			all = append(all, m.Name)
		}
	}
	slices.Sort(all)
	return slices.Compact(all), nil
}

// pattern is a method as a user writes it: f, Main::f, Main.Inner.f or Main::f(int,String).
type pattern struct {
	class, name string
	// params is nil if there are no parentheses.
	params []string
}

func parsePattern(text string) pattern {
	var p pattern
	text, params, hasParams := strings.Cut(strings.ReplaceAll(text, " ", ""), "(")
	if hasParams {
		p.params = append([]string{}, strings.FieldsFunc(params, func(r rune) bool { return r == ',' || r == ')' })...)
	}
	text = strings.Replace(text, "::", ".", 1)
	dot := strings.LastIndexByte(text, '.')
	p.class, p.name = text[:max(0, dot)], text[dot+1:]
	return p
}

func matcher(text string) func(target.Method) bool {
	p := parsePattern(text)
	return func(m target.Method) bool {
		class, name, _ := strings.Cut(m.Name, "::")
		prefix, isPrefix := strings.CutSuffix(p.name, "*")
		return (name == p.name || isPrefix && strings.HasPrefix(name, prefix)) &&
			(p.class == "" || namesType(p.class, class)) &&
			(p.params == nil || slices.EqualFunc(p.params, m.Params, namesType))
	}
}

// namesType reports whether written is a type's name, with or without what encloses it.
func namesType(written, binary string) bool {
	return strings.HasSuffix("."+strings.ReplaceAll(binary, "$", "."), "."+strings.ReplaceAll(written, "$", "."))
}

// nearest returns the methods with a like name, or all if there are none.
func nearest(methods []target.Method, text string) []target.Method {
	wanted := strings.ToLower(parsePattern(text).name)
	alike := keep(methods, func(m target.Method) bool {
		_, name, _ := strings.Cut(strings.ToLower(m.Name), "::")
		return strings.Contains(name, wanted)
	})
	if len(alike) == 0 {
		return methods
	}
	return alike
}

func keep(methods []target.Method, wanted func(target.Method) bool) []target.Method {
	return slices.DeleteFunc(slices.Clone(methods), func(m target.Method) bool { return !wanted(m) })
}

func list(methods []target.Method) string {
	if len(methods) == 0 {
		return "; the program has none"
	}
	var out strings.Builder
	out.WriteString("; the candidates are:")
	for _, m := range methods[:min(len(methods), mostCandidates)] {
		out.WriteString("\n  " + m.String())
	}
	if more := len(methods) - mostCandidates; more > 0 {
		out.WriteString("\n  and " + format.Grouped(more) + " more")
	}
	return out.String()
}
