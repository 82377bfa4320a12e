package jvmlog

import (
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/coldcall/coldcall/internal/target"
)

// GraalProfiles holds the type profiles by which Graal bound calls. Its places have no size.
type GraalProfiles map[place][]target.Receiver

// ParseGraalProfiles reads the lines of graal.Log=InliningDecisions:
//
//	inlining Main.f@6: type-checked with type LMain$A; and method ...
//	inlining Main.f@19: polymorphic, 2 methods [ ... ], 2 type checks [   LMain$A;0.6  LMain$B;0.4 ]: ...
func ParseGraalProfiles(text string) GraalProfiles {
	profiles := GraalProfiles{}
	for line := range strings.Lines(text) {
		line, isDecision := strings.CutPrefix(strings.TrimSpace(line), "inlining ")
		site, decision, _ := strings.Cut(line, ": ")
		caller, bci, _ := strings.Cut(site, "@")
		dot := strings.LastIndexByte(caller, '.')
		if receivers := graalReceivers(decision); isDecision && dot > 0 && receivers != nil {
			at := place{method: Method{Class: caller[:dot], Name: caller[dot+1:]}}
			at.bci, _ = strconv.Atoi(bci)
			profiles[at] = receivers
		}
	}
	return profiles
}

func graalReceivers(decision string) []target.Receiver {
	var checks []string
	if only, ok := strings.CutPrefix(decision, "type-checked with type "); ok {
		class, _, _ := strings.Cut(only, ";")
		checks = []string{class + ";1"}
	} else if _, list, ok := strings.Cut(decision, " type checks ["); ok {
		list, _, _ = strings.Cut(list, " ]")
		checks = strings.Fields(list)
	}
	var receivers []target.Receiver
	for _, check := range checks {
		class, text, _ := strings.Cut(strings.TrimPrefix(check, "L"), ";")
		share, _ := strconv.ParseFloat(text, 64)
		receivers = append(receivers, Receiver{strings.ReplaceAll(class, "/", "."), int(math.Round(100 * share)), 100}.Model())
	}
	return receivers
}

// ReceiversOf returns the callee's own class if the profile has it, and else all of the site's.
func (p GraalProfiles) ReceiversOf(n Node) []target.Receiver {
	all := p[place{method: n.Caller, bci: n.BCI}]
	if i := slices.IndexFunc(all, func(r target.Receiver) bool { return r.Class == n.Callee.Stable().Class }); i >= 0 {
		return all[i : i+1]
	}
	return all
}
