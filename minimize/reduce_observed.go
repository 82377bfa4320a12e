package minimize

import (
	"context"
	_ "embed"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/coldcall/coldcall/internal/java"
)

// probeSource is the class that an instrumented program reports its values to.
//
//go:embed probe.java.txt
var probeSource string

const (
	probeClass = "Probe$"
	probeMark  = "\n#probe "
)

// observation is a value's bits, as the probe prints them.
type observation int64

// offerObserved replaces an expression by the last or the first value that it had in the interpreter.
func offerObserved(e *editor) {
	if len(e.values) == 0 {
		return
	}
	eachProbed(e.tree, func(slot *java.Expr) {
		info := (*slot).Info()
		for _, bits := range e.values[probeKey(*slot)] {
			value := bits.constant(info.Type.Kind())
			if info.As.IsPrimitive() {
				value = value.Convert(info.As.Kind())
			}
			e.offerReplacement(slot, func() java.Expr { return &java.Literal{Value: value} })
		}
	})
}

func probeKey(x java.Expr) string { return fmt.Sprint(placeOf(x)) }

func (bits observation) constant(kind java.Kind) java.Constant {
	if kind == java.Float || kind == java.Double {
		return java.DoubleLit(math.Float64frombits(uint64(bits))).Value.Convert(kind)
	}
	return java.Constant{Kind: kind, Int: int64(bits)}
}

func eachProbed(f *java.File, visit func(*java.Expr)) {
	eachValue(f, func(slot *java.Expr) {
		if info := (*slot).Info(); info.Type.IsPrimitive() && info.Const == nil {
			visit(slot)
		}
	})
}

// observe runs the program once, with a probe around each expression of a primitive type.
func (s *search) observe(ctx context.Context) (map[string][]observation, error) {
	if s.observedSource == s.best.Program.Source {
		return s.observed, nil
	}
	program := s.best.Program
	s.observedSource, s.observed = program.Source, map[string][]observation{}
	var keys []string
	if s.best.attributed != nil {
		program.Source, keys = s.best.attributed.instrument()
	} else {
		program.Source, keys = instrument(s.best.tree)
	}
	if len(keys) == 0 {
		return nil, nil
	}
	output, err := s.Observer.Output(ctx, program)
	for _, report := range strings.Split(output, probeMark)[1:] {
		var id int
		var first, last observation
		if _, err := fmt.Sscan(report, &id, &first, &last); err == nil && 0 <= id && id < len(keys) {
			s.observed[keys[id]] = slices.Compact([]observation{last, first})
		}
	}
	return s.observed, err
}

// instrument returns the source with probes, and the key of each. It returns none if that is no valid program.
func instrument(tree *java.File) (string, []string) {
	tree = java.Clone(tree)
	if java.Check(tree) != nil {
		return "", nil
	}
	var slots []*java.Expr
	var keys []string
	eachProbed(tree, func(slot *java.Expr) { slots, keys = append(slots, slot), append(keys, probeKey(*slot)) })
	for id, slot := range slots {
		*slot = probeCall("see", java.IntLit(int32(id)), *slot)
	}
	report := block(&java.ExprStmt{X: probeCall("report")})
	tree.Main.Body = block(&java.Try{Body: tree.Main.Body, Finally: report})
	source := java.Print(tree) + probeFor(keys)
	if _, err := java.Read(tree.Name, source); err != nil {
		return "", nil
	}
	return source, keys
}

func probeFor(keys []string) string {
	return "\n" + strings.ReplaceAll(probeSource, "COUNT", fmt.Sprint(len(keys)))
}

func probeCall(method string, args ...java.Expr) java.Expr {
	return &java.Call{X: java.Ident(probeClass), Name: method, Invocation: java.Invocation{Args: args}}
}
