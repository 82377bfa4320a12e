package explain

import (
	"context"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/coldcall/coldcall/internal/badinput"
	"github.com/coldcall/coldcall/internal/command/study"
	"github.com/coldcall/coldcall/internal/plan"
)

// Comparison is what differs between two compilations of a method.
type Comparison struct {
	// Explanation is the first of the two.
	*Explanation
	Other   *Explanation   `json:"other"`
	Changes []study.Change `json:"changes"`
}

// Compare explains the request, and again with the changes that the values of --diff ask for.
func Compare(ctx context.Context, request Request, differences []string) (*Comparison, error) {
	varied := request
	for _, difference := range differences {
		if err := varied.vary(difference); err != nil {
			return nil, err
		}
	}
	first, err := run(ctx, request, false)
	if err != nil {
		return nil, err
	}
	second, err := run(ctx, varied, false)
	if err != nil {
		return nil, err
	}
	return &Comparison{first, second, append([]study.Change{}, study.Diff(first.calls(), second.calls())...)}, nil
}

// vary applies "key=value", or a value whose key goes without saying.
func (r *Request) vary(difference string) (err error) {
	key, value, ok := strings.Cut(difference, "=")
	if !ok {
		key, value = keyOf(difference), difference
	}
	switch key {
	case "warmup":
		r.Warmup, err = strconv.Atoi(value)
	case "policy":
		r.Policy, err = plan.ParsePolicy(value)
	case "seed":
		r.Seed, err = strconv.ParseUint(value, 10, 64)
	case "compiler":
		r.Compiler = plan.Compiler(value)
	case "target":
		r.Target = value
	case "jvm-flag":
		r.Flags = append(slices.Clip(r.Flags), value)
	default:
		return badinput.Errorf("--diff %q: the key must be warmup, policy, seed, compiler, target or jvm-flag", difference)
	}
	if err != nil {
		return badinput.Errorf("--diff %q: %v", difference, err)
	}
	return nil
}

func keyOf(value string) string {
	if _, err := strconv.Atoi(value); err == nil {
		return "warmup"
	}
	if slices.Contains(plan.Policies(), plan.Policy(value)) {
		return "policy"
	}
	if slices.Contains([]plan.Compiler{plan.C1, plan.C2, plan.Graal}, plan.Compiler(value)) {
		return "compiler"
	}
	return "target"
}

// Agreement is the graver of the two comparisons with the interpreter.
func (c *Comparison) Agreement() study.Agreement { return c.Interpreter.Worse(c.Other.Interpreter) }

// Text lists the call sites that differ.
func (c *Comparison) Text() string {
	var out strings.Builder
	fmt.Fprintf(&out, "A: %s\n   %s\nB: %s\n   %s\n\n", c.title(), c.summary(), c.Other.title(), c.Other.summary())
	for _, change := range c.Changes {
		fmt.Fprintln(&out, strings.Join(change.Lines("A", "B"), "\n"))
	}
	if len(c.Changes) == 0 {
		out.WriteString("No inline decision differs.\n")
	}
	fmt.Fprintf(&out, "\n%s\n", c.Agreement().Sentence())
	return out.String()
}
