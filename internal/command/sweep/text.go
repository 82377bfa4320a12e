package sweep

import (
	"fmt"
	"math"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/coldcall/coldcall/internal/command/study"
	"github.com/coldcall/coldcall/internal/format"
	"github.com/coldcall/coldcall/internal/target"
)

// Text returns a table, the flips and the allocations that stay.
func (w *Warmups) Text() string {
	var out strings.Builder
	fmt.Fprintf(&out, "%s\n", w.Setup)
	for _, flip := range w.Flips {
		flip.writeTo(&out)
	}
	if len(w.Flips) == 0 {
		out.WriteString("Nothing flips between these counts.\n")
	}
	out.WriteString("\n")
	most := 0.0
	for _, p := range w.Points {
		most = max(most, p.BytesPerCall)
	}
	t := table{alignment: "rrlrrll", rows: [][]string{{"warm-up", "bytes/call", "", "inlined", "refused", "deoptimizations", ""}}}
	for _, p := range w.Points {
		t.add(format.Grouped(p.Warmup), study.Bytes(p.BytesPerCall), bar(p.BytesPerCall, most),
			strconv.Itoa(p.Inlined), strconv.Itoa(p.Refused), study.Deopts(p.Deopts), p.note())
	}
	t.writeTo(&out)
	for _, stretch := range stretches(w.Points) {
		counts := format.GroupedCount(stretch[len(stretch)-1].Warmup, "call")
		if len(stretch) > 1 {
			counts = format.Grouped(stretch[0].Warmup) + " to " + counts
		}
		writeAllocations(&out, "after "+counts, stretch[0].Allocations)
	}
	fmt.Fprintf(&out, "\n%s\n", w.Interpreter.Sentence())
	return out.String()
}

func (f Flip) writeTo(out *strings.Builder) {
	from, to := format.Grouped(f.From), format.Grouped(f.To)
	bytes := study.Bytes(f.BytesBefore) + " to " + study.Bytes(f.BytesAfter)
	if allocatesAlike(f.BytesBefore, f.BytesAfter) {
		bytes = "the code changes, and still allocates " + study.Bytes(f.BytesAfter)
	}
	fmt.Fprintf(out, "Flip from %s to %s: %s bytes a call\n", from, format.GroupedCount(f.To, "call"), bytes)
	for _, change := range f.Decisions {
		writeIndented(out, change.Lines(from, to))
	}
	if len(f.Decisions) == 0 {
		out.WriteString("  No inline decision changed: the cause is in the profile of a branch or a type.\n")
	}
}

func writeAllocations(out *strings.Builder, when string, allocations []target.Allocation) {
	fmt.Fprintf(out, "\nAllocated %s:\n", when)
	writeIndented(out, study.AllocationLines(allocations))
}

// Text returns a table, the cliff and how far it moves.
func (d *Depths) Text() string {
	var out strings.Builder
	fmt.Fprintf(&out, "%s, after %s\n", d.Setup, format.GroupedCount(d.Warmup, "warm-up call"))
	d.writeCliff(&out)
	out.WriteString("\n")
	most := 0.0
	for _, p := range d.Points {
		most = max(most, p.Throughput.Median)
	}
	t := table{alignment: "rrrrlll", rows: [][]string{{"callers", "bytes/call", "calls/s", "min to max", "", "cut", ""}}}
	for _, p := range d.Points {
		cut := ""
		if p.Cut != nil {
			cut = p.Cut.Callee
		}
		t.add(strconv.Itoa(p.Callers), study.Bytes(p.BytesPerCall), format.Scaled(p.Throughput.Median),
			format.Scaled(p.Throughput.Min)+" to "+format.Scaled(p.Throughput.Max), bar(p.Throughput.Median, most), cut, p.note())
	}
	t.writeTo(&out)
	for _, p := range d.Points {
		if p.Callers == 0 && p.BytesPerCall > 0 || d.FirstAllocation != nil && p.Callers == *d.FirstAllocation {
			writeAllocations(&out, "under "+format.GroupedCount(p.Callers, "caller"), p.Allocations)
		}
	}
	fmt.Fprintf(&out, "\n%s\n", d.Interpreter.Sentence())
	return out.String()
}

func (d *Depths) writeCliff(out *strings.Builder) {
	if d.Cliff == nil {
		fmt.Fprintf(out, "No call is cut under up to %s.\n", format.GroupedCount(d.Points[len(d.Points)-1].Callers, "caller"))
	}
	for _, p := range d.Points {
		if d.Cliff != nil && p.Callers == *d.Cliff {
			fmt.Fprintf(out, "The cliff is at %s: %s, at depth %d, is %s.\n", format.GroupedCount(p.Callers, "caller"), p.Cut.Callee, p.Cut.Depth, study.Decision(*p.Cut))
		}
	}
	if d.Limit != nil {
		fmt.Fprintf(out, "The limit is %s=%d.\n", d.Limit.Name, d.Limit.Value)
	}
	for _, move := range d.Moves {
		condition := strings.Join(move.Force, ", ") + " forced"
		if move.Limit != nil {
			condition = fmt.Sprintf("%s=%d", move.Limit.Name, move.Limit.Value)
		}
		if move.Cliff == nil {
			fmt.Fprintf(out, "With %s, there is no cliff up to %d callers.\n", condition, MostCallers)
		} else {
			fmt.Fprintf(out, "With %s, the cliff is at %s, where %s is cut (%s).\n", condition, format.GroupedCount(*move.Cliff, "caller"), move.Cut.Callee, move.Cut.Reason)
		}
	}
}

func bar(value, most float64) string {
	const widest = 12
	if value <= 0 {
		return ""
	}
	return strings.Repeat("█", max(1, int(math.Round(widest*value/most))))
}

// table aligns each column to the left or the right, as its letter in alignment says.
type table struct {
	alignment string
	rows      [][]string
}

func (t *table) add(cells ...string) { t.rows = append(t.rows, cells) }

func (t *table) writeTo(out *strings.Builder) {
	widths := make([]int, len(t.alignment))
	for _, row := range t.rows {
		for i, cell := range row {
			widths[i] = max(widths[i], utf8.RuneCountInString(cell))
		}
	}
	for _, row := range t.rows {
		var line strings.Builder
		for i, cell := range row {
			width := widths[i]
			if t.alignment[i] == 'l' {
				width = -width
			}
			fmt.Fprintf(&line, "%*s  ", width, cell)
		}
		fmt.Fprintln(out, strings.TrimRight(line.String(), " "))
	}
}
