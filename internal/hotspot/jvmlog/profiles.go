package jvmlog

import (
	"maps"
	"slices"
	"strings"

	"github.com/coldcall/coldcall/internal/classfile"
	"github.com/coldcall/coldcall/internal/target"
)

// Profiles is what LogCompilation adds to the inline log: the profiles that
// C2 saw, and the deoptimizations.
type Profiles struct {
	// calls has an entry for each call that C2 parsed.
	calls map[place][]target.Receiver
	// branches says "always" or "never" of a branch that went one way.
	branches map[place]string
	traps    map[string]int
}

// place is an instruction. Overloads are told apart by their size.
type place struct {
	method    Method
	size, bci int
}

// ParseProfiles reads what LogCompilation says of some compilations.
func ParseProfiles(text string, compilations []int) Profiles {
	log := Profiles{calls: map[place][]target.Receiver{}, branches: map[place]string{}, traps: map[string]int{}}
	var task *taskReader
	for e := range elements(text) {
		switch {
		case e.tag == "task":
			task = nil
			if slices.Contains(compilations, e.number("compile_id")) {
				task = &taskReader{log: log, classes: map[int]string{}, methods: map[int]place{}}
			}
		case e.isTakenTrap():
			if slices.Contains(compilations, e.number("compile_id")) {
				log.traps[e.text("reason")]++
			}
		case task != nil:
			task.read(e)
		}
	}
	return log
}

// Receivers returns the type profile of a call in a method, and whether C2 parsed the call.
func (l Profiles) Receivers(m Method, body *classfile.Method, bci int) (_ []target.Receiver, parsed bool) {
	receivers, parsed := l.calls[place{m, body.CodeSize, bci}]
	return receivers, parsed
}

// Branch says which ways of a conditional branch are in the code.
func (l Profiles) Branch(m Method, body *classfile.Method, bci int) (taken, fallsThrough bool) {
	way := l.branches[place{m, body.CodeSize, bci}]
	return way != "never", way != "always"
}

// Deopts counts the traps that were taken, by reason.
func (l Profiles) Deopts() []target.Event {
	var events []target.Event
	for _, reason := range slices.Sorted(maps.Keys(l.traps)) {
		events = append(events, target.Event{Name: reason, Count: l.traps[reason]})
	}
	return events
}

type taskReader struct {
	log     Profiles
	classes map[int]string
	methods map[int]place
	// parsing is the instruction at hand in each method that is being inlined.
	parsing []place
}

func (r *taskReader) read(e element) {
	switch {
	case e.tag == "klass":
		r.classes[e.number("id")] = strings.ReplaceAll(e.text("name"), "/", ".")
	case e.tag == "method":
		r.methods[e.number("id")] = place{method: Method{Class: r.classes[e.number("holder")], Name: e.text("name")}, size: e.number("bytes")}
	case e.tag == "parse":
		r.parsing = append(r.parsing, r.methods[e.number("method")])
	case len(r.parsing) > 0:
		r.readInMethod(e, &r.parsing[len(r.parsing)-1])
	}
}

func (r *taskReader) readInMethod(e element, at *place) {
	switch {
	case e.tag == "/parse":
		r.parsing = r.parsing[:len(r.parsing)-1]
	case e.tag == "bc":
		at.bci = e.number("bci")
	case e.tag == "branch":
		r.log.branches[*at] = e.text("prob")
	case e.tag == "call" && r.log.calls[*at] == nil:
		r.log.calls[*at] = r.receivers(e)
	}
}

func (r *taskReader) receivers(call element) []target.Receiver {
	var receivers []target.Receiver
	for _, slot := range []string{"receiver", "receiver2"} {
		if class, count := r.classes[call.number(slot)], call.number(slot+"_count"); class != "" && count > 0 {
			receivers = append(receivers, Receiver{class, count, call.number("count")}.Model())
		}
	}
	return receivers
}

// Model returns the receiver's share, and its name without what varies from run to run.
func (r Receiver) Model() target.Receiver {
	total := max(r.Total, r.Count, 1)
	if host, _, isLambda := strings.Cut(r.Class, "$$Lambda"); isLambda {
		r.Class = host + "$$Lambda"
	}
	return target.Receiver{Class: r.Class, Percent: (100*r.Count + total/2) / total}
}
