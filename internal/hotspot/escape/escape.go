// Package escape says why an allocation can survive a JVM's escape analysis. It
// follows references through the bytecode of one compilation's inline tree.
//
// It lists causes, and does not predict: a compiler may overcome a merge or
// fold a branch. Ask it only about allocations that were measured. It does not
// follow exception handlers, nor the code of method handles and lambda classes.
package escape

import (
	"slices"

	"github.com/coldcall/coldcall/internal/classfile"
	"github.com/coldcall/coldcall/internal/hotspot/jvmlog"
	"github.com/coldcall/coldcall/internal/target"
)

// Facts is what is known of a compilation besides its tree.
type Facts struct {
	// LogsEveryCall means that a call which the tree lacks is on a path that was left out.
	LogsEveryCall bool
	// Branch says which ways of a conditional branch are in the code.
	Branch func(m jvmlog.Method, body *classfile.Method, bci int) (taken, fallsThrough bool)
	// Stays reports whether objects of a class are allocated, and so keep what is stored in them.
	Stays func(class string) bool
}

// Site is an allocation in one method of the tree.
type Site struct {
	// Class is a Java type: p.Main$Box or int[].
	Class  string
	Method jvmlog.Method
	Line   int
	// Path holds the bci of each call from the root down, and then the allocation's own.
	Path []int
	// Escapes has the weightiest cause first.
	Escapes []target.Escape
}

// Analyze returns the allocation sites of a tree whose classes came from classfile.ParseCode.
func Analyze(tree jvmlog.Tree, facts Facts) []Site {
	if tree.Body == nil {
		return nil
	}
	a := &analysis{tree: tree, facts: facts, fields: map[field]value{}, methods: map[int]*method{}}
	root := a.method(-1, nil)
	arguments := slices.Repeat([]value{{foreign}}, argumentSlots(tree.Body.Descriptor, !tree.Body.Access.Has(classfile.Static)))
	// Every set only grows, so the passes come to rest.
	for a.changed = true; a.changed; {
		a.changed = false
		root.run(arguments)
	}
	for i := range a.sites {
		site := &a.sites[i]
		slices.SortStableFunc(site.Escapes, func(x, y target.Escape) int { return lightness(x) - lightness(y) })
		if len(site.Escapes) == 0 && site.Class[len(site.Class)-1] == ']' {
			site.Escapes = []target.Escape{{Kind: target.EscapeArrayShape}}
		}
	}
	return a.sites
}

// lightness puts a merge last, since only it is sometimes overcome.
func lightness(e target.Escape) int {
	if e.Kind == target.EscapeMerged {
		return 1
	}
	return 0
}

// origin is an index into analysis.sites, or foreign.
type origin int

// foreign stands for null, for primitives and for every object made elsewhere.
const foreign origin = -1

// value is the sorted set of what one slot may hold. It is never changed in place.
type value []origin

func union(a, b value) value {
	return slices.Compact(slices.Sorted(slices.Values(slices.Concat(a, b))))
}

type field struct {
	holder origin
	name   string
}

type analysis struct {
	tree   jvmlog.Tree
	facts  Facts
	sites  []Site
	fields map[field]value
	// methods is keyed by the index of the node, or -1 for the root.
	methods map[int]*method
	changed bool
}

// grow adds to a set, and notes whether that changed it.
func (a *analysis) grow(set, more value) value {
	grown := union(set, more)
	a.changed = a.changed || len(grown) > len(set)
	return grown
}

// note records a cause for each site in v. One merge a site says enough.
func (a *analysis) note(v value, cause target.Escape) {
	for _, o := range v {
		if o == foreign {
			continue
		}
		site := &a.sites[o]
		if !slices.ContainsFunc(site.Escapes, func(e target.Escape) bool {
			return e == cause || e.Kind == target.EscapeMerged && cause.Kind == target.EscapeMerged
		}) {
			site.Escapes = append(site.Escapes, cause)
		}
	}
}

func argumentSlots(descriptor string, hasReceiver bool) int {
	params, _ := classfile.Signature(descriptor)
	slots := 0
	if hasReceiver {
		slots++
	}
	for _, param := range params {
		slots += slotsOf(param)
	}
	return slots
}

func slotsOf(javaType string) int {
	switch javaType {
	case "void":
		return 0
	case "long", "double":
		return 2
	}
	return 1
}
