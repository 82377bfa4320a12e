package steer

import (
	"slices"
	"strings"

	"github.com/coldcall/coldcall/internal/classfile"
	"github.com/coldcall/coldcall/internal/hotspot/jvmlog"
	"github.com/coldcall/coldcall/internal/plan"
	"github.com/coldcall/coldcall/internal/target"
)

const (
	// maxLibraryCallees bounds the walk from one root, and with it the length of a directive.
	maxLibraryCallees = 150
	// One plan in errorPathShare leaves the library's error paths to the cold baseline. They are most of
	// what it inlines there, and never run.
	errorPathShare = 8
)

// libraryCallee is a method of the JDK that a root may reach.
type libraryCallee struct {
	Method
	// errorPath means that it is called only on the way to a throw.
	errorPath bool
}

// Library is the JDK's code around a program. It serves one goroutine at a time.
type Library struct {
	program *Code
	// all links calls in the program and in the JDK alike.
	all *Code
	// named are the JDK's classes that the program names.
	named  []string
	around map[Method][]libraryCallee
}

// NewLibrary takes a lookup of the JDK's classes.
func NewLibrary(program *Code, system jvmlog.Lookup) *Library {
	lookup := func(name string) *classfile.Class {
		if class := program.lookup(name); class != nil || name == "" {
			return class
		}
		return system(name)
	}
	return &Library{program: program, all: NewOpenCode(nil, lookup), named: NamedClasses(program.classes...), around: map[Method][]libraryCallee{}}
}

// HasInlineRule reports whether the JDK itself decides on inlining a callee of this size.
func (l *Library) HasInlineRule(callee Name, size int) bool {
	if callee.Hidden() || strings.HasSuffix(callee.Class, "$Holder") {
		return !strings.Contains(callee.Class, "$$Lambda") // The rest are the adapters of method handles.
	}
	class := l.all.lookup(callee.Class)
	return class != nil && slices.ContainsFunc(class.Methods, func(m classfile.Method) bool {
		return m.Name == callee.Name && m.CodeSize == size && m.HasInlineRule()
	})
}

// callees returns what a root may reach of the JDK, nearest first.
func (l *Library) callees(root Method) []libraryCallee {
	found, known := l.around[root]
	if known {
		return found
	}
	seen := map[*classfile.Method]bool{}
	var errorPaths []Method
	for queue := l.program.Reach(root); len(queue) > 0 && len(found) < maxLibraryCallees; queue = queue[1:] {
		caller := queue[0]
		isOwn := l.program.lookup(caller.Class.Name) != nil
		for i := range caller.Calls {
			for _, callee := range l.targets(caller, &caller.Calls[i]) {
				switch {
				case seen[callee.Method], !plainName.MatchString(callee.ID().String()):
				case caller.Calls[i].BeforeThrow && !isOwn:
					errorPaths = append(errorPaths, callee)
				default:
					seen[callee.Method] = true
					found, queue = append(found, libraryCallee{Method: callee}), append(queue, callee)
				}
			}
		}
	}
	for _, callee := range errorPaths {
		// Decisions go by name, which overloads share.
		if !slices.ContainsFunc(found, func(other libraryCallee) bool { return other.ID() == callee.ID() }) {
			found = append(found, libraryCallee{callee, true})
		}
	}
	l.around[root] = found
	return found
}

// targets returns the JDK's methods that a call may run. For a virtual call those are
// the methods of the classes that the caller, its callee's class or the program names.
func (l *Library) targets(caller Method, call *classfile.Call) []Method {
	if call.Op == classfile.InvokeDynamic || strings.HasPrefix(call.Class, "java.lang.invoke.") {
		return nil
	}
	site := l.all.siteAt(call)
	targets := slices.Clone(site.Callees)
	if declarer := l.all.lookup(call.Class); !site.Bound && declarer != nil && declarer.Super != "" {
		for _, name := range slices.Concat(l.named, caller.Class.Uses, declarer.Uses) {
			if class := l.all.lookup(name); class != nil && class != declarer && slices.Contains(l.all.ancestry(name), declarer) {
				targets = append(targets, l.all.resolve(name, call.Name, call.Descriptor)...)
			}
		}
	}
	return slices.DeleteFunc(targets, func(m Method) bool {
		return l.program.lookup(m.Class.Name) != nil || m.CodeSize > target.MaxCalleeSize
	})
}

// decidesOnLibrary is false under the setters, whose marks would stay on the JDK for the worker's next program.
func (p *Planner) decidesOnLibrary() bool {
	return p.control != plan.Setter && p.plan.Compiler != plan.Graal
}

// NeedsLibrary reports whether Planner.Library must be set.
func (p *Planner) NeedsLibrary() bool {
	isCold := p.plan.Policy == plan.Cold && p.plan.Compiler == plan.C2
	return p.decidesOnLibrary() && !p.plan.Explicit && (isCold || p.plan.Policy == plan.Stress && p.plan.Rates.LibraryBytes > 0)
}

// libraryDecisions returns the plan's decisions on the JDK's methods, each for all of a method's calls.
func (p *Planner) libraryDecisions() []plan.Decision {
	if p.decided == nil {
		p.decided = []plan.Decision{}
		if p.NeedsLibrary() && p.Library != nil {
			p.drawLibraryDecisions()
		}
		for _, d := range p.plan.Decisions {
			if d.IsLibrary() && p.decidesOnLibrary() && plainName.MatchString(d.Callee) {
				p.decided = append(p.decided, d)
			}
		}
		p.decided = slices.DeleteFunc(p.decided, func(d plan.Decision) bool { return p.user.steers(calleeOf(d)) })
	}
	return p.decided
}

func (p *Planner) drawLibraryDecisions() {
	seen := map[Name]bool{}
	add := func(callee Method, action plan.Action) {
		if !seen[callee.ID()] && action != plan.Baseline {
			p.decided = append(p.decided, plan.Decision{Site: plan.LibrarySite(callee.ID().String()), Action: action})
		}
		seen[callee.ID()] = true
	}
	small, prunes := p.smallSize(), plan.Hash(p.plan.Seed, "error paths")%errorPathShare != 0
	var errorPaths []Method
	for _, root := range p.Roots() {
		left := p.plan.Rates.LibraryBytes
		for _, callee := range p.Library.callees(root) {
			action := p.plan.Decide(plan.LibrarySite(callee.ID().String()))
			switch {
			case p.plan.Policy == plan.Cold:
				if callee.errorPath || callee.IsIntrinsic() || callee.HasInlineRule() || !p.coldForces(callee.Method.Method) {
					continue
				}
				action = plan.Inline
			case callee.errorPath:
				errorPaths = append(errorPaths, callee.Method)
				continue
			case callee.IsIntrinsic() || callee.HasInlineRule(), callee.CodeSize > small && callee.CodeSize > left:
				action = plan.Baseline
			case callee.CodeSize > small:
				left -= callee.CodeSize
			case action == plan.Inline:
				action = plan.Baseline // The cold baseline has it already.
			}
			// C1 keeps no limit on what it is forced to inline, and the library has cycles.
			if p.plan.Compiler == plan.C1 && action != plan.Refuse && !isLeaf(callee.Method) {
				action = plan.Baseline
			}
			add(callee.Method, action)
		}
	}
	for _, callee := range errorPaths {
		if prunes && callee.Class.Super != "" {
			add(callee, plan.Refuse)
		}
	}
}

func isLeaf(m Method) bool {
	return !slices.ContainsFunc(m.Calls, func(call classfile.Call) bool { return !call.BeforeThrow })
}

func calleeOf(d plan.Decision) Name {
	class, name, _ := strings.Cut(d.Callee, "::")
	return Name{Class: class, Name: name}
}

// libraryAction returns the decision on a callee outside the program.
func (p *Planner) libraryAction(callee Name) plan.Action {
	for _, d := range p.libraryDecisions() {
		if calleeOf(d) == callee {
			return d.Action
		}
	}
	return plan.Baseline
}

func (p *Planner) libraryOrders() (orders Orders) {
	for _, d := range p.libraryDecisions() {
		orders = append(orders, Order{calleeOf(d), d.Action != plan.Refuse})
	}
	return orders
}
