package jvmlog

import (
	"slices"
	"strings"

	"github.com/coldcall/coldcall/internal/target"
)

// graalUndecided is what Graal's parser says of each call that it leaves to
// the inlining phase.
const graalUndecided = "bytecode parser did not replace invoke"

// graalTrace is the state of one compilation's TraceInlining:
//
//	compilation of Main.f(int):
//	  at Main.f(Main.java:36) [bci: 1]:
//	     ├──<GraphBuilderPhase> Main.g(int): no, bytecode parser did not replace invoke
//	     └──<InliningPhase> Main.g(int): yes, trivial (...)
//	    at Main.g(Main.java:26) [bci: 1]: <GraphBuilderPhase> Main.h(int): yes, inline method
type graalTrace struct {
	// owner is the index of the last compilation at the top tier.
	owner int
	open  bool
	// printed holds Graal's PrintInlining lines. They are out of order, but
	// have the sizes and the policy's refusals, which the trace lacks.
	printed []Call
}

// graalLine reads a line of the trace, and reports whether it was one.
func (p *parser) graalLine(line string) bool {
	text := skipSpaces(line)
	if root, ok := strings.CutPrefix(text, "compilation of "); ok {
		p.startGraalTrace(root)
		return true
	}
	if !p.graal.open {
		return false
	}
	c := &p.log.Compilations[p.graal.owner]
	if site, ok := strings.CutPrefix(text, "at "); ok {
		c.addGraalSite((len(line)-len(text))/indentPerCall, site)
		return true
	}
	if strings.HasPrefix(text, "├") || strings.HasPrefix(text, "└") || strings.HasPrefix(text, "?") {
		if n := len(c.Calls); n > 0 {
			c.Calls[n-1].addGraalDecision(text)
		}
		return true
	}
	return false
}

func (p *parser) startGraalTrace(signature string) {
	root, _, ok := cutGraalMethod(signature)
	if !ok {
		return
	}
	if all := p.log.Compilations; len(all) == 0 || all[p.graal.owner].Root != root || p.graal.open || len(all[p.graal.owner].Calls) > 0 {
		p.start(Compilation{Task: Task{Root: root}})
	}
	p.graal.open = true
}

// cutGraalMethod reads "p.Main.f(int, int)".
func cutGraalMethod(text string) (m Method, rest string, ok bool) {
	name, rest, _ := strings.Cut(text, "(")
	_, rest, closed := strings.Cut(rest, ")")
	dot := strings.LastIndexByte(name, '.')
	if !closed || dot < 0 {
		return m, "", false
	}
	return Method{name[:dot], name[dot+1:]}, rest, true
}

func (c *Compilation) addGraalSite(depth int, text string) {
	caller, text, _ := strings.Cut(text, " [bci: ")
	call := Call{Depth: nextDepth(c.Calls, depth), Reason: target.ReasonOther}
	call.BCI, text, _ = cutNumber(text)
	if colon := strings.LastIndexByte(caller, ':'); colon >= 0 {
		call.Line, _, _ = cutNumber(caller[colon+1:])
	}
	call.addGraalDecision(text)
	c.Calls = append(c.Calls, call)
}

// addGraalDecision reads "<Phase> Main.g(int): yes, words". The last one stands.
func (c *Call) addGraalDecision(text string) {
	_, text, _ = strings.Cut(text, "> ")
	callee, text, ok := cutGraalMethod(text)
	if !ok {
		return
	}
	answer, words, _ := strings.Cut(strings.TrimPrefix(text, ": "), ", ")
	c.Callee = callee
	c.judgeGraal(answer == "yes", words)
}

// addPrinted reads "Main.g(int):int (4 bytes)   not inlining words".
func (t *graalTrace) addPrinted(bci int, text string) {
	callee, text, ok := cutGraalMethod(text)
	if !ok {
		return
	}
	call := Call{BCI: bci, Callee: callee}
	_, text, _ = strings.Cut(text, " (")
	call.Size, text, _ = cutNumber(text)
	_, text, _ = strings.Cut(text, remarkGap)
	words, refused := strings.CutPrefix(text, "not inlining ")
	call.judgeGraal(!refused, words)
	t.printed = append(t.printed, call)
}

// endGraalTrace drops the sites that stand for nothing, and fills in from the printed lines.
func (p *parser) endGraalTrace() {
	if !p.graal.open {
		return
	}
	c := &p.log.Compilations[p.graal.owner]
	kept := make([]Call, 0, len(c.Calls))
	for i, call := range c.Calls {
		isLeaf := i+1 == len(c.Calls) || c.Calls[i+1].Depth <= call.Depth
		if isLeaf && (call.Callee == Method{} || isSuperseded(c.Calls, i)) {
			continue
		}
		p.graal.fillIn(&call)
		kept = append(kept, call)
	}
	c.Calls = kept
}

// isSuperseded reports whether a later sibling stands for the same call. Graal
// lists a site again for each receiver and for each copy that a loop phase makes.
func isSuperseded(calls []Call, i int) bool {
	call := &calls[i]
	for j := i + 1; j < len(calls) && calls[j].Depth >= call.Depth; j++ {
		later := &calls[j]
		if later.sameSite(call) && (call.Words == graalUndecided || later.Callee == call.Callee && later.Inlined == call.Inlined) {
			return true
		}
	}
	return false
}

func (t *graalTrace) fillIn(call *Call) {
	for _, printed := range slices.Backward(t.printed) {
		if printed.BCI != call.BCI || printed.Callee.Name != call.Callee.Name || printed.Inlined != call.Inlined {
			continue
		}
		if call.Words == graalUndecided {
			call.Callee = printed.Callee
			call.judgeGraal(printed.Inlined, printed.Words)
		}
		if printed.Callee == call.Callee {
			call.Size = printed.Size
			return
		}
	}
}
