package sweep

import (
	"fmt"
	"html"
	"math"
	"strings"

	"github.com/coldcall/coldcall/internal/app/study"
)

// SVG returns a chart of allocation and inlining against the warm-up.
func (w *Warmups) SVG() string {
	c := chart{title: w.Setup.String(), xLabel: "warm-up calls", logarithmic: true}
	bytes, inlined := series{label: "bytes a call"}, series{label: "calls inlined"}
	for _, p := range w.Points {
		c.xs = append(c.xs, p.Warmup)
		bytes.values, inlined.values = append(bytes.values, p.BytesPerCall), append(inlined.values, float64(p.Inlined))
	}
	for _, flip := range w.Flips {
		c.marks = append(c.marks, flip.To)
	}
	return c.draw(bytes, inlined)
}

// SVG returns a chart of allocation and throughput against the count of callers.
func (d *Depths) SVG() string {
	c := chart{title: d.Setup.String(), xLabel: "callers"}
	bytes, speed := series{label: "bytes a call"}, series{label: "calls a second: median, and least to most"}
	for _, p := range d.Points {
		c.xs = append(c.xs, p.Callers)
		bytes.values, speed.values = append(bytes.values, p.BytesPerCall), append(speed.values, p.Throughput.Median)
		speed.spreads = append(speed.spreads, [2]float64{p.Throughput.Min, p.Throughput.Max})
	}
	if d.Cliff != nil {
		c.marks = []int{*d.Cliff}
	}
	return c.draw(bytes, speed)
}

// The chart's layout, in pixels.
const (
	chartWidth   = 760
	leftMargin   = 64
	rightMargin  = 32
	titleHeight  = 36
	panelHeight  = 200
	plotTop      = 34
	plotHeight   = 136
	footerHeight = 24
	labelSpacing = 44
)

// chart is a stack of panels over one axis, with a dashed line at each mark.
type chart struct {
	title, xLabel string
	logarithmic   bool
	xs, marks     []int
}

type series struct {
	label   string
	values  []float64
	spreads [][2]float64
}

func (c chart) draw(panels ...series) string {
	var out strings.Builder
	height := titleHeight + len(panels)*panelHeight + footerHeight
	fmt.Fprintf(&out, `<svg xmlns="http://www.w3.org/2000/svg" width="%d" height="%d" viewBox="0 0 %[1]d %[2]d" font-family="sans-serif" font-size="12">`+"\n", chartWidth, height)
	fmt.Fprintf(&out, "<title>%s</title>\n"+`<rect width="100%%" height="100%%" fill="white"/>`+"\n", html.EscapeString(c.title))
	label(&out, leftMargin, 24, `font-size="15"`, c.title)
	for i, panel := range panels {
		c.drawPanel(&out, panel, float64(titleHeight+i*panelHeight+plotTop))
	}
	label(&out, (leftMargin+chartWidth-rightMargin)/2, float64(height-12), `text-anchor="middle"`, c.xLabel)
	return out.String() + "</svg>\n"
}

func (c chart) drawPanel(out *strings.Builder, s series, top float64) {
	bottom, most := top+plotHeight, 1.0
	for i, value := range s.values {
		if most = max(most, value); s.spreads != nil {
			most = max(most, s.spreads[i][1])
		}
	}
	y := func(value float64) float64 { return bottom - plotHeight*value/most }
	label(out, leftMargin, top-20, `font-weight="bold"`, s.label)
	for _, value := range []float64{0, most / 2, most} {
		line(out, leftMargin, y(value), chartWidth-rightMargin, y(value), `stroke="#ddd"`)
		label(out, leftMargin-8, y(value)+4, `text-anchor="end"`, scaled(value))
	}
	for _, mark := range c.marks {
		line(out, c.x(mark), top, c.x(mark), bottom, `stroke="#c0392b" stroke-dasharray="4 3"`)
	}
	c.labelCounts(out, c.marks, top-5, `text-anchor="middle" fill="#c0392b"`)
	c.labelCounts(out, c.xs, bottom+16, `text-anchor="middle"`)
	for i, value := range s.values {
		x := c.x(c.xs[i])
		if i > 0 {
			line(out, c.x(c.xs[i-1]), y(s.values[i-1]), x, y(value), `stroke="#2563a8" stroke-width="2"`)
		}
		if s.spreads != nil {
			line(out, x, y(s.spreads[i][0]), x, y(s.spreads[i][1]), `stroke="#2563a8"`)
		}
		fmt.Fprintf(out, `<circle cx="%.1f" cy="%.1f" r="3" fill="#2563a8"><title>%s %s: %s</title></circle>`+"\n",
			x, y(value), study.Number(c.xs[i]), c.xLabel, scaled(value))
	}
}

// labelCounts leaves out a label that would touch the one before it.
func (c chart) labelCounts(out *strings.Builder, counts []int, y float64, attributes string) {
	free := 0.0
	for _, count := range counts {
		if x := c.x(count); x >= free {
			label(out, x, y, attributes, study.Number(count))
			free = x + labelSpacing
		}
	}
}

func (c chart) x(count int) float64 {
	place := func(count int) float64 {
		if c.logarithmic {
			return math.Log1p(float64(count))
		}
		return float64(count)
	}
	first, last := place(c.xs[0]), place(c.xs[len(c.xs)-1])
	share := 0.5
	if last > first {
		share = (place(count) - first) / (last - first)
	}
	return leftMargin + share*(chartWidth-leftMargin-rightMargin)
}

func line(out *strings.Builder, x1, y1, x2, y2 float64, attributes string) {
	fmt.Fprintf(out, `<line x1="%.1f" y1="%.1f" x2="%.1f" y2="%.1f" %s/>`+"\n", x1, y1, x2, y2, attributes)
}

func label(out *strings.Builder, x, y float64, attributes, text string) {
	fmt.Fprintf(out, `<text x="%.1f" y="%.1f" %s>%s</text>`+"\n", x, y, attributes, html.EscapeString(text))
}
