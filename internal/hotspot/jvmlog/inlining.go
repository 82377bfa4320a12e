package jvmlog

import (
	"slices"
	"strings"
)

const (
	typeProfileMark = `\-> TypeProfile (`
	// remarkGap stands between the remarks of a line. From 25, one line holds
	// all that was tried at a site.
	remarkGap     = "   "
	indentPerCall = 2
)

// inliningLine reads a line of PrintInlining, from after its "@ ":
//
//	@ 5   Main::kept (4 bytes)   failed to inline: too big
func (p *parser) inliningLine(column int, text string) {
	c := p.current()
	bci, text, ok := cutNumber(text)
	if c == nil || !ok {
		return
	}
	text = skipSpaces(text)
	callee, remarks, ok := cutMention(text)
	if !ok {
		p.graal.addPrinted(bci, text)
		return
	}
	if p.margin == 0 {
		p.margin = column
	}
	depth := nextDepth(c.Calls, 1+(column-p.margin)/indentPerCall)
	c.addRemarks(Call{Depth: depth, BCI: bci, Callee: callee.method, Size: callee.size}, remarks)
}

func (c *Compilation) addRemarks(call Call, remarks string) {
	if remarks == "" { // Before 17, C1 says nothing of a success.
		c.addAttempt(call, "")
		return
	}
	lineStart := len(c.Calls)
	for remarks != "" {
		var remark string
		remark, remarks, _ = strings.Cut(skipSpaces(remarks), remarkGap)
		if changed, ok := strings.CutPrefix(remark, "callee changed to "); ok {
			if callee, _, ok := cutMention(skipSpaces(changed)); ok {
				call.Callee, call.Size = callee.method, callee.size
			}
		} else if strings.HasPrefix(remark, typeProfileMark) {
			c.addReceiver(remark)
		} else if strings.HasPrefix(remark, "late inline succeeded") && len(c.Calls) > lineStart {
			markLate(c.Calls[lineStart:], call.Callee)
		} else if i := indexOfCallee(c.Calls[lineStart:], call.Callee); i >= 0 && !c.isUnderTwoReceivers(call.Depth) {
			c.Calls[lineStart+i].judge(remark)
		} else {
			lineStart = min(lineStart, c.addAttempt(call, remark))
		}
	}
}

// isUnderTwoReceivers reports whether a call's parent is the second callee of
// its site. From 25, calls that the two make at one bci share a line.
func (c *Compilation) isUnderTwoReceivers(depth int) bool {
	for i, call := range slices.Backward(c.Calls) {
		if call.Depth < depth {
			return i > 0 && call.Receiver.Class != "" && call.sameSite(&c.Calls[i-1])
		}
	}
	return false
}

// addAttempt adds a decision and returns its index. The decision replaces one
// just before it that it overrules: a failed intrinsic, or a call that could
// not be bound at first.
func (c *Compilation) addAttempt(call Call, words string) int {
	call.judge(words)
	if n := len(c.Calls); n > 0 {
		if last := &c.Calls[n-1]; last.sameSite(&call) && !last.Inlined {
			boundLater := last.Reason.Unbound() && last.Callee != call.Callee
			if boundLater || strings.HasPrefix(last.Words, failedIntrinsic) {
				call.Late = call.Late || boundLater && call.Inlined
				*last = call
				return n - 1
			}
		}
	}
	c.Calls = append(c.Calls, call)
	return len(c.Calls) - 1
}

func (c *Call) sameSite(other *Call) bool { return c.Depth == other.Depth && c.BCI == other.BCI }

func indexOfCallee(calls []Call, callee Method) int {
	for i := range calls {
		if calls[i].Callee == callee {
			return i
		}
	}
	return -1
}

// markLate marks the callee. Where the log names the caller or an adapter in
// its place, it marks the last call that was inlined and is not yet marked.
func markLate(site []Call, callee Method) {
	if i := indexOfCallee(site, callee); i >= 0 && site[i].Inlined && !site[i].Late {
		site[i].Late = true
		return
	}
	for i, call := range slices.Backward(site) {
		if call.Inlined && !call.Late {
			site[i].Late = true
			return
		}
	}
}

// addReceiver reads `\-> TypeProfile (2560/5120 counts) = Main$Square`. C2
// lists a site's receivers in the reverse order of their callees.
func (c *Compilation) addReceiver(text string) {
	count, text, _ := cutNumber(text[len(typeProfileMark):])
	total, text, _ := cutNumber(strings.TrimPrefix(text, "/"))
	_, class, ok := strings.Cut(text, "= ")
	if !ok {
		return
	}
	for i := len(c.Calls) - 1; i >= 0 && c.Calls[i].sameSite(&c.Calls[len(c.Calls)-1]); i-- {
		if c.Calls[i].Receiver.Class == "" {
			c.Calls[i].Receiver = Receiver{dotted(class), count, total}
			return
		}
	}
}
