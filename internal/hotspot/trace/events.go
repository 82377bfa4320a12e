package trace

import (
	"maps"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/coldcall/coldcall/internal/hotspot/jvmlog"
	"github.com/coldcall/coldcall/internal/target"
)

// events counts what the compiler did, by name. When it is nil it counts nothing.
type events map[string]int

func (e events) add(name string) {
	if e != nil {
		e[name]++
	}
}

func (e events) addBailout(words string) {
	if words != "" {
		e.add("bailout:" + slug(words))
	}
}

func (e events) addTree(tree jvmlog.Tree) {
	if e == nil {
		return
	}
	if tree.OSR {
		e.add("code:osr")
	}
	deepest := 0
	for _, n := range tree.Nodes {
		switch {
		case n.Intrinsic:
			e.add("intrinsic:" + n.Callee.Name)
		case n.Inlined:
			deepest = max(deepest, n.Depth)
			e.add("inlined:" + inlinedKind(n))
		default:
			e.add("refused:" + strings.ReplaceAll(string(n.Reason), " ", "-"))
		}
	}
	e.add("depth:" + strconv.Itoa(deepest))
}

func inlinedKind(n jvmlog.Node) string {
	switch {
	case n.Late:
		return "late"
	case n.Receiver.Class != "":
		return "by-receiver"
	case n.Callee.Hidden():
		return "hidden"
	}
	return string(n.Reason)
}

func (e events) sorted() []target.Event {
	var list []target.Event
	for _, name := range slices.Sorted(maps.Keys(e)) {
		list = append(list, target.Event{Name: name, Count: e[name]})
	}
	return list
}

// slug keeps a message's first words, which hold no name and no number.
func slug(message string) string {
	const kept = 3
	words := strings.FieldsFunc(strings.ToLower(message), func(r rune) bool { return !unicode.IsLetter(r) })
	return strings.Join(words[:min(len(words), kept)], "-")
}
