package explain

import (
	"fmt"
	"strings"

	"github.com/coldcall/coldcall/internal/command/study"
	"github.com/coldcall/coldcall/internal/format"
)

// Text returns the explanation as a tree for a terminal.
func (x *Explanation) Text() string {
	var out strings.Builder
	fmt.Fprintf(&out, "%s\n%s\n%s\n%s\n", x.title(), x.summary(), x.Answer.lines(), x.Method)
	writeSites(&out, x.Sites, "")
	if x.Bailout != "" {
		fmt.Fprintf(&out, "\nThe compiler gave up: %s.\n", x.Bailout)
	}
	if out.WriteString("\n"); x.BytesPerCall > 0 {
		fmt.Fprintf(&out, "What stays allocated:\n  %s\n", strings.Join(study.AllocationLines(x.Allocations), "\n  "))
	}
	fmt.Fprintln(&out, x.Interpreter.Sentence())
	return out.String()
}

func (x *Explanation) title() string {
	return fmt.Sprintf("%s, after %s", x.Setup, format.GroupedCount(x.Warmup, "warm-up call"))
}

func (x *Explanation) summary() string {
	inlined := 0
	for _, site := range x.Sites {
		if site.Inlined {
			inlined++
		}
	}
	return fmt.Sprintf("Inlined: %d of %s. Deoptimizations: %s. Allocated: %s bytes a call.",
		inlined, format.GroupedCount(len(x.Sites), "call"), study.Deopts(x.Deopts), study.Bytes(x.BytesPerCall))
}

// writeSites draws the calls of one method, each with all below it.
func writeSites(out *strings.Builder, sites []Site, indent string) {
	for shownLine := 0; len(sites) > 0; {
		site, size := sites[0], 1
		for size < len(sites) && sites[size].Depth > site.Depth {
			size++
		}
		branch, below := "├─", indent+"│  "
		if size == len(sites) {
			branch, below = "└─", indent+"   "
		}
		fmt.Fprintf(out, "%s%s %s  %s\n", indent, branch, site.label(), study.Decision(site.ObservedCall))
		if site.Line == shownLine {
			site.Source = ""
		}
		stem := "   "
		if size > 1 {
			stem = "│  "
		}
		for _, note := range site.notes() {
			fmt.Fprintf(out, "%s%s%s\n", below, stem, note)
		}
		writeSites(out, sites[1:size], below)
		shownLine, sites = site.Line, sites[size:]
	}
}

func (s Site) label() string {
	if s.Size == 0 {
		return s.Callee
	}
	return fmt.Sprintf("%s (%s)", s.Callee, format.GroupedCount(s.Size, "byte"))
}

func (s Site) notes() []string {
	var notes []string
	if s.Source != "" {
		notes = append(notes, fmt.Sprintf("line %d: %s", s.Line, printable(s.Source)))
	}
	if s.Binding != "" {
		notes = append(notes, s.Binding)
	}
	if s.Advice != "" {
		notes = append(notes, "to change it: "+s.Advice)
	}
	return notes
}

// printable keeps a source line from steering the terminal or filling it.
func printable(source string) string {
	const widest = 120
	if runes := []rune(source); len(runes) > widest {
		source = string(runes[:widest-1]) + "…"
	}
	return format.Printable(source)
}
