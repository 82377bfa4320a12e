package minimize

import (
	"slices"
	"strings"

	"github.com/coldcall/coldcall/internal/java"
	"github.com/coldcall/coldcall/internal/plan"
)

// offerCuts offers one edit that is made of cuts within the text of about.
func (e *editor) offerCuts(about Span, cuts ...cut) {
	source := e.base.Program.Source
	// The next few bytes tell most equal spans apart, and outlast changes further away.
	const context = 16
	subject := source[about.Start:min(about.End+context, len(source))]
	e.offerAbout(subject, about.End-about.Start, func() { e.cuts = append(e.cuts, cuts...) })
}

func (e *editor) finishText() *draft {
	c := e.base.Case
	c.Program.Source = string(render(c.Program.Source, e.cuts).text)
	c.Plan = e.plan
	c.Plan.Decisions = e.decisionsAfterCuts()
	return textDraft(c)
}

// wholeLines widens a deletion that would leave a blank line, or two blanks in a row.
func wholeLines(source string, start, end int) cut {
	before, after := strings.TrimRight(source[:start], " \t"), strings.TrimLeft(source[end:], " \t\r")
	if (before == "" || strings.HasSuffix(before, "\n")) && strings.HasPrefix(after, "\n") {
		return cut{start: len(before), end: len(source) - len(after) + 1}
	}
	if len(before) < start {
		end = len(source) - len(strings.TrimLeft(source[end:], " "))
	}
	return cut{start: start, end: end}
}

// decisionsAfterCuts renumbers the sites. It takes the order in which calls end for their order in bytecode.
func (e *editor) decisionsAfterCuts() []plan.Decision {
	var kept []plan.Decision
	for _, d := range e.plan.Decisions {
		calls := e.callSpans(d.Site)
		if d.Ordinal < len(calls) {
			if e.isCut(calls[d.Ordinal]) {
				continue
			}
			d.Ordinal = len(slices.DeleteFunc(calls[:d.Ordinal], e.isCut))
		}
		kept = append(kept, d)
	}
	return kept
}

func (e *editor) isCut(s Span) bool {
	return slices.ContainsFunc(e.cuts, func(c cut) bool { return c.start < s.End && s.End <= c.end })
}

// callSpans lists the calls that have the site's caller and callee.
func (e *editor) callSpans(site plan.Site) []Span {
	class, method, _ := strings.Cut(site.Caller, "::")
	kind, callee := "METHOD_INVOCATION", site.Callee
	if created, ok := strings.CutPrefix(callee, plan.CalleeName("", java.ConstructorName)); ok {
		kind, callee = "NEW_CLASS", simpleName(created)
	}
	var calls []Span
	for i, s := range e.spans[:max(len(e.spans)-1, 0)] {
		if s.Kind != kind || e.spans[i+1].Name != callee {
			continue
		}
		host := s
		for host.Kind != "METHOD" && host.Kind != "LAMBDA_EXPRESSION" && host.Parent >= 0 {
			host = e.spans[host.Parent]
		}
		if host.Name == method && host.Parent >= 0 && e.spans[host.Parent].Name == simpleName(class) {
			calls = append(calls, s)
		}
	}
	slices.SortFunc(calls, func(a, b Span) int { return a.End - b.End })
	return calls
}

func simpleName(binaryName string) string {
	return binaryName[strings.LastIndexAny(binaryName, ".$")+1:]
}
