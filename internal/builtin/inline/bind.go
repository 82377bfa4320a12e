package inline

import (
	bc "github.com/coldcall/coldcall/internal/builtin/bytecode"
	"github.com/coldcall/coldcall/internal/builtin/fault"
	"github.com/coldcall/coldcall/internal/builtin/ir"
	"github.com/coldcall/coldcall/internal/builtin/machine"
	"github.com/coldcall/coldcall/internal/builtin/option"
	"github.com/coldcall/coldcall/internal/target"
)

// Binding says what a call runs. With neither a Method nor Guesses, Why says what is missing.
type Binding struct {
	// Method is the callee for every receiver.
	Method *bc.Method
	// Guesses are the receiver classes in the profile, the commonest first. The second may be nil.
	Guesses [2]*bc.Class
	Why     Why
}

// Bind devirtualizes a call as far as the receiver's type, the class hierarchy and the profile allow.
func (t *Tree) Bind(site *bc.Site, receiver ir.Type) Binding {
	if !site.Virtual {
		return Binding{Method: site.Callee}
	}
	if method := ExactCallee(site, receiver); method != nil {
		return Binding{Method: method}
	}
	bound := site.Receiver
	if receiver.Class != nil && receiver.Class.IsSubtypeOf(bound) {
		bound = receiver.Class
	}
	if method := t.soleImplementation(bound, site.Selector); method != nil {
		return Binding{Method: method}
	}
	return t.guess(site)
}

// ExactCallee returns what a virtual site runs if the receiver's class is known, and else nil.
func ExactCallee(site *bc.Site, receiver ir.Type) *bc.Method {
	// A receiver of an unrelated class stands behind a cast that fails.
	if receiver.Exact && receiver.Class.IsSubtypeOf(site.Receiver) {
		return receiver.Class.Virtuals[site.Selector]
	}
	return nil
}

// soleImplementation is class-hierarchy analysis. It notes each class that would spoil its answer once loaded.
func (t *Tree) soleImplementation(bound *bc.Class, selector bc.Selector) *bc.Method {
	if !t.g.On(option.HierarchyAnalysis) {
		return nil
	}
	var sole *bc.Method
	for _, class := range t.g.Program.Classes {
		if !class.Concrete || !class.IsSubtypeOf(bound) || t.mayStayUnloaded(class) {
			continue
		}
		if sole == class.Virtuals[selector] && t.g.Has(fault.HierarchyStopsEarly) {
			break
		}
		if sole != nil && sole != class.Virtuals[selector] {
			return nil
		}
		sole = class.Virtuals[selector]
	}
	if sole == nil {
		return nil
	}
	for _, class := range t.g.Program.Classes {
		if class.Concrete && class.IsSubtypeOf(bound) && t.mayStayUnloaded(class) && class.Virtuals[selector] != sole {
			t.Unloaded = append(t.Unloaded, class)
			t.g.Did(option.LoadingSpeculation)
		}
	}
	t.g.Did(option.HierarchyAnalysis)
	return sole
}

func (t *Tree) mayStayUnloaded(class *bc.Class) bool {
	return t.g.Speculates && t.g.On(option.LoadingSpeculation) && t.g.World.Stages[class.ID] == machine.Unloaded
}

func (t *Tree) guess(site *bc.Site) Binding {
	seen := t.g.World.Profile.Receivers(site)
	switch count, _ := t.count(site); {
	case count == immature || seen.Count[0] == 0:
		return Binding{Why: Why{target.ReasonNoTypeProfile, "no type profile"}}
	case seen.Others > 0:
		return Binding{Why: Why{target.ReasonMegamorphic, "more than two receiver classes"}}
	}
	first, second := t.g.Program.Classes[seen.Class[0]], t.g.Program.Classes[seen.Class[1]]
	switch {
	case seen.Count[1] == 0 && t.g.Apply(option.MonomorphicInlining):
		return Binding{Guesses: [2]*bc.Class{first}}
	case seen.Count[1] > 0 && t.g.Apply(option.BimorphicInlining):
		if seen.Count[1] > seen.Count[0] {
			first, second = second, first
		}
		return Binding{Guesses: [2]*bc.Class{first, second}}
	}
	return Binding{Why: Why{target.ReasonVirtual, "guarded inlining is switched off"}}
}
