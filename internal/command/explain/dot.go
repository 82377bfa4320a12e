package explain

import (
	"fmt"
	"strings"

	"github.com/coldcall/coldcall/internal/command/study"
)

// Dot returns the inline tree in Graphviz's language.
func (x *Explanation) Dot() string {
	var out strings.Builder
	fmt.Fprintf(&out, "digraph inlining {\n  label=%s; labelloc=t; rankdir=LR;\n", dotString(x.title()))
	out.WriteString("  node [shape=box, style=filled, fontname=\"monospace\", fontsize=10];\n")
	fmt.Fprintf(&out, "  n0 [label=%s, fillcolor=\"#dbe7f5\"];\n", dotString(x.Method))
	ancestors := []int{0}
	for i, site := range x.Sites {
		node := i + 1
		ancestors = ancestors[:max(1, min(site.Depth, len(ancestors)))]
		color, style := "#f8d9d4", "dashed"
		if site.Inlined {
			color, style = "#dcefdc", "solid"
		} else if site.Pruned {
			color, style = "#eeeeee", "dotted"
		}
		line := ""
		if site.Line > 0 {
			line = fmt.Sprintf("line %d", site.Line)
		}
		fmt.Fprintf(&out, "  n%d [label=%s, tooltip=%s, fillcolor=%q];\n", node,
			dotString(site.label(), study.Decision(site.ObservedCall)), dotString(site.notes()...), color)
		fmt.Fprintf(&out, "  n%d -> n%d [label=%s, style=%s];\n", ancestors[len(ancestors)-1], node, dotString(line), style)
		ancestors = append(ancestors, node)
	}
	return out.String() + "}\n"
}

// dotString quotes lines. Graphviz reads HTML entities even within quotes.
func dotString(lines ...string) string {
	return `"` + strings.NewReplacer(`\`, `\\`, `"`, `\"`, "&", "&amp;", "\n", `\n`).Replace(strings.Join(lines, "\n")) + `"`
}
