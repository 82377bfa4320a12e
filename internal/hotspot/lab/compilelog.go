package lab

import (
	"html"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/coldcall/coldcall/internal/hotspot/inlinelog"
	"github.com/coldcall/coldcall/internal/model"
)

// compileLog is what LogCompilation adds to the inline log: the profiles that
// C2 saw, and the deoptimizations.
type compileLog struct {
	// calls has an entry for each call that C2 parsed.
	calls map[place][]model.Receiver
	// branches says "always" or "never" of a branch that went one way.
	branches map[place]string
	traps    map[string]int
}

// place is an instruction. Overloads are told apart by their size.
type place struct {
	method    inlinelog.Method
	size, bci int
}

// element is one line of the log, which holds one tag.
type element string

func (e element) is(tag string) bool { return strings.HasPrefix(string(e), "<"+tag+" ") }

func (e element) text(attribute string) string {
	_, rest, _ := strings.Cut(string(e), " "+attribute+"='")
	value, _, _ := strings.Cut(rest, "'")
	return html.UnescapeString(value)
}

func (e element) number(attribute string) int {
	n, _ := strconv.Atoi(e.text(attribute))
	return n
}

// parseCompileLog reads what the log says of some compilations. It goes by
// lines, since the JVM's own output leaves the log short of well-formed XML.
func parseCompileLog(text string, compilations []int) compileLog {
	log := compileLog{calls: map[place][]model.Receiver{}, branches: map[place]string{}, traps: map[string]int{}}
	var task *taskReader
	for line := range strings.Lines(text) {
		switch e := element(line); {
		case e.is("task"):
			task = nil
			if slices.Contains(compilations, e.number("compile_id")) {
				task = &taskReader{log: log, classes: map[int]string{}, methods: map[int]place{}}
			}
		case e.is("uncommon_trap") && e.text("thread") != "":
			if slices.Contains(compilations, e.number("compile_id")) {
				log.traps[e.text("reason")]++
			}
		case task != nil:
			task.read(e)
		}
	}
	return log
}

func (l compileLog) deopts() []model.Event {
	var events []model.Event
	for _, reason := range slices.Sorted(maps.Keys(l.traps)) {
		events = append(events, model.Event{Name: reason, Count: l.traps[reason]})
	}
	return events
}

type taskReader struct {
	log     compileLog
	classes map[int]string
	methods map[int]place
	// parsing is the instruction at hand in each method that is being inlined.
	parsing []place
}

func (r *taskReader) read(e element) {
	switch {
	case e.is("klass"):
		r.classes[e.number("id")] = strings.ReplaceAll(e.text("name"), "/", ".")
	case e.is("method"):
		r.methods[e.number("id")] = place{method: inlinelog.Method{Class: r.classes[e.number("holder")], Name: e.text("name")}, size: e.number("bytes")}
	case e.is("parse"):
		r.parsing = append(r.parsing, r.methods[e.number("method")])
	case len(r.parsing) > 0:
		r.readInMethod(e, &r.parsing[len(r.parsing)-1])
	}
}

func (r *taskReader) readInMethod(e element, at *place) {
	switch {
	case strings.HasPrefix(string(e), "</parse>"):
		r.parsing = r.parsing[:len(r.parsing)-1]
	case e.is("bc"):
		at.bci = e.number("bci")
	case e.is("branch"):
		r.log.branches[*at] = e.text("prob")
	case e.is("call") && r.log.calls[*at] == nil:
		r.log.calls[*at] = r.receivers(e)
	}
}

func (r *taskReader) receivers(call element) []model.Receiver {
	var receivers []model.Receiver
	for _, slot := range []string{"receiver", "receiver2"} {
		if class, count := r.classes[call.number(slot)], call.number(slot+"_count"); class != "" && count > 0 {
			receivers = append(receivers, receiver(class, count, call.number("count")))
		}
	}
	return receivers
}

func receiver(class string, count, total int) model.Receiver {
	total = max(total, count, 1)
	if host, _, isLambda := strings.Cut(class, "$$Lambda"); isLambda {
		class = host + "$$Lambda"
	}
	return model.Receiver{Class: class, Percent: (100*count + total/2) / total}
}
