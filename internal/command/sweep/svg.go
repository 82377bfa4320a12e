package sweep

import (
	"slices"
	"strings"

	"github.com/coldcall/coldcall/internal/format"
	"github.com/coldcall/coldcall/internal/format/chart"
)

// SVG returns a chart of allocation and inlining against the warm-up.
func (w *Warmups) SVG() ([]byte, error) {
	var bytes chart.Chart
	var inlined []float64
	for _, p := range w.Points {
		addPoint(&bytes, p.Warmup, p.Sample, slices.ContainsFunc(w.Flips, func(f Flip) bool { return f.To == p.Warmup }))
		inlined = append(inlined, float64(p.Inlined))
	}
	return drawSheet(w.Setup.String(), "warm-up calls", bytes, chart.Chart{Title: "calls inlined", Values: inlined})
}

// SVG returns a chart of allocation and throughput against the count of callers.
func (d *Depths) SVG() ([]byte, error) {
	var bytes chart.Chart
	speed := chart.Chart{Title: "calls a second: median, and least to most"}
	for _, p := range d.Points {
		addPoint(&bytes, p.Callers, p.Sample, d.Cliff != nil && *d.Cliff == p.Callers)
		t := p.Throughput
		speed.Values, speed.Least, speed.Most = append(speed.Values, t.Median), append(speed.Least, t.Min), append(speed.Most, t.Max)
	}
	return drawSheet(d.Setup.String(), "callers", bytes, speed)
}

func addPoint(bytes *chart.Chart, count int, s Sample, marked bool) {
	if marked {
		bytes.Marks = append(bytes.Marks, len(bytes.Values))
	}
	bytes.Labels, bytes.Values = append(bytes.Labels, format.Grouped(count)), append(bytes.Values, s.BytesPerCall)
}

// drawSheet names the marked counts, since a crowded axis leaves labels out.
func drawSheet(title, axis string, bytes, other chart.Chart) ([]byte, error) {
	var marked []string
	for _, i := range bytes.Marks {
		marked = append(marked, bytes.Labels[i])
	}
	if len(marked) > 0 {
		axis += " (red: a change at " + strings.Join(marked, "; ") + ")"
	}
	bytes.Title, other.Axis, other.Labels, other.Marks = "bytes a call", axis, bytes.Labels, bytes.Marks
	return chart.Sheet(title, bytes, other)
}
