// Package calltree tells which inlined calls ran. Compiled code keeps no counts, so an interpreter records the
// calls that main makes during each line of its output, and the worker the lines during which each root had its code.
package calltree

import (
	"context"
	_ "embed"
	"slices"
	"strconv"
	"strings"

	"github.com/coldcall/coldcall/internal/hotspot/jdk"
	"github.com/coldcall/coldcall/internal/hotspot/jvmlog"
)

//go:embed agent/calls.c
var agentSource []byte

// Option builds the agent on first use, and returns the JVM option that loads it.
func Option(ctx context.Context, kit *jdk.JDK) (string, error) {
	agent, err := kit.NativeHelper(ctx, agentSource)
	return "-agentpath:" + agent, err
}

// Lines has a bit for each of the first 64 lines of output.
type Lines = uint64

// Tree is the calls of one run. Its first node is the frame above main.
type Tree []node

type node struct {
	method   jvmlog.Method
	bci      int
	lines    Lines
	children []int
}

// Parse reads the agent's record, up to its first damaged line.
func Parse(record string) Tree {
	tree := Tree{{}}
	for line := range strings.Lines(record) {
		fields := strings.Fields(line)
		if len(fields) != 5 {
			break
		}
		parent, err := strconv.Atoi(fields[0])
		if err != nil || parent < 0 || parent >= len(tree) {
			break
		}
		n := node{method: jvmlog.Method{Class: strings.ReplaceAll(strings.TrimSuffix(fields[3][1:], ";"), "/", "."), Name: fields[4]}}
		n.bci, _ = strconv.Atoi(fields[1])
		n.lines, _ = strconv.ParseUint(fields[2], 10, 64)
		tree[parent].children = append(tree[parent].children, len(tree))
		tree = append(tree, n)
	}
	return tree
}

// Code is one compilation, with the lines from whose start to whose end its code stood.
type Code struct {
	jvmlog.Tree
	Lines Lines
	// Ran is filled by Mark, with an element for each of the tree's calls.
	Ran []bool

	children map[int][]int
}

// Mark follows the calls into the compiled code, and marks those that ran there inlined.
func (t Tree) Mark(codes []*Code) {
	for _, c := range codes {
		c.Ran, c.children = make([]bool, len(c.Nodes)), map[int][]int{}
		for i, n := range c.Nodes {
			if n.Inlined {
				c.children[n.Parent] = append(c.children[n.Parent], i)
			}
		}
	}
	if len(t) > 0 {
		t.enter(0, ^Lines(0), codes)
	}
}

// enter makes a real call: to the callee's compiled code while it has some, and else to the interpreter.
func (t Tree) enter(at int, lines Lines, codes []*Code) {
	for _, c := range codes {
		if c.Root == t[at].method && !c.OSR && lines&c.Lines != 0 {
			t.run(at, lines&c.Lines, c, -1, codes)
			lines &^= c.Lines
		}
	}
	if lines != 0 {
		t.run(at, lines, &Code{}, -1, codes)
	}
}

// run goes through the calls of a method that is the node inlined of code.
func (t Tree) run(at int, lines Lines, code *Code, inlined int, codes []*Code) {
	for _, child := range t[at].children {
		call, sites := t[child], code.children[inlined]
		if lines&call.lines == 0 {
			continue
		}
		i := slices.IndexFunc(sites, func(i int) bool { return code.Nodes[i].BCI == call.bci && call.is(code.Nodes[i].Callee) })
		if i < 0 {
			t.enter(child, lines&call.lines, codes)
			continue
		}
		code.Ran[sites[i]] = true
		t.run(child, lines&call.lines, code, sites[i], codes)
	}
}

// is goes by the method's name alone for a hidden class, which each JVM names in its own way.
func (n node) is(callee jvmlog.Method) bool {
	return n.method == callee || n.method.Name == callee.Name && callee.Hidden()
}
