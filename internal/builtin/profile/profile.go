// Package profile holds what the interpreter has seen a program do.
package profile

import "github.com/coldcall/coldcall/internal/builtin/bytecode"

// A method's counters are its invocations, its back edges, and then two for each instruction.
const (
	invocations = iota
	backEdges
	perMethod
)

// CountersFor returns the number of counters that a method needs.
func CountersFor(m *bytecode.Method) int { return perMethod + 2*len(m.Code) }

// Profile is the counts of one program.
type Profile struct {
	counters  []int64
	receivers []Receivers
}

// Reset makes p an empty profile of the program.
func (p *Profile) Reset(program *bytecode.Program) {
	p.counters = append(p.counters[:0], make([]int64, program.NumCounters)...)
	p.receivers = append(p.receivers[:0], make([]Receivers, len(program.Sites))...)
}

// CopyFrom makes p a copy of other, reusing p's memory.
func (p *Profile) CopyFrom(other *Profile) {
	p.counters = append(p.counters[:0], other.counters...)
	p.receivers = append(p.receivers[:0], other.receivers...)
}

// Of returns the counters of a method.
func (p *Profile) Of(m *bytecode.Method) Counters { return p.counters[m.Counters:] }

// Receivers returns the type profile of a virtual site.
func (p *Profile) Receivers(site *bytecode.Site) *Receivers { return &p.receivers[site.ID] }

// Resolved reports whether the site, or one that shares its constant, has run.
func (p *Profile) Resolved(site *bytecode.Site) bool {
	for peer := site; p.Of(peer.Caller).Reached(peer.PC) == 0; {
		if peer = peer.Peer; peer == site {
			return false
		}
	}
	return true
}

// Counters are the counts of one method.
type Counters []int64

// Invoke counts a call of the method.
func (c Counters) Invoke() { c[invocations]++ }

// Loop counts a back edge.
func (c Counters) Loop() { c[backEdges]++ }

// Reach counts a call or a handler that ran, or a branch that was not taken.
func (c Counters) Reach(pc int32) { c[perMethod+2*pc]++ }

// Take counts a branch that was taken.
func (c Counters) Take(pc int32) { c[perMethod+2*pc+1]++ }

// Invocations returns the count of Invoke.
func (c Counters) Invocations() int64 { return c[invocations] }

// BackEdges returns the count of Loop.
func (c Counters) BackEdges() int64 { return c[backEdges] }

// Reached returns the count of Reach.
func (c Counters) Reached(pc int32) int64 { return c[perMethod+2*pc] }

// Taken returns the count of Take.
func (c Counters) Taken(pc int32) int64 { return c[perMethod+2*pc+1] }

// Receivers holds the first two receiver classes of a site, as HotSpot's type profile does.
type Receivers struct {
	Class [2]int32
	Count [2]int64
	// Others counts the calls with any further class.
	Others int64
}

// Add counts a call whose receiver has the class with this ID.
func (r *Receivers) Add(class int32) {
	for row := range r.Class {
		if r.Count[row] == 0 || r.Class[row] == class {
			r.Class[row] = class
			r.Count[row]++
			return
		}
	}
	r.Others++
}
