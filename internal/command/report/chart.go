package report

import (
	"cmp"
	"fmt"
	"html/template"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/coldcall/coldcall/internal/format"
	"github.com/coldcall/coldcall/internal/format/chart"
	"github.com/coldcall/coldcall/internal/store"
)

const (
	curveSteps = 80
	// maxDepthColumns gathers the deepest trees in one column.
	maxDepthColumns = 24
	maxReasons      = 14
)

// figure is a chart on the page. It has no values if nothing was recorded.
type figure struct {
	Title, Caption string
	data           chart.Chart
	// note labels a bar, and is nil for a curve.
	note  func(value float64) string
	lying bool
}

// SVG is safe in a page, since package chart escapes each label.
func (f figure) SVG() (template.HTML, error) {
	if f.data.Values == nil {
		return "", nil
	}
	if f.note == nil {
		svg, err := f.data.Curve(360, 200)
		return template.HTML(svg), err
	}
	svg, err := f.data.Bars(570, 260, f.lying, f.note)
	return template.HTML(svg), err
}

func (f *figure) add(label string, value float64) {
	f.data.Labels, f.data.Values = append(f.data.Labels, label), append(f.data.Values, value)
}

func (h history) curves(bugs []store.Bug) []figure {
	curve := func(title, caption string, value func(at float64) float64) figure {
		f := figure{Title: title, Caption: caption}
		for step := 0; step <= curveSteps && h.length > 0; step++ {
			at := h.length * (float64(step) / curveSteps)
			f.add(format.Seconds(at), value(at))
		}
		return f
	}
	features := curve("Features", "distinct things that feedback has seen the compiler do", h.features)
	if h.blocks(h.length) > 0 {
		features = curve("Coverage", "basic blocks of the compilers reached", h.blocks)
	} else if h.features(h.length) == 0 { // There was no feedback.
		features.data = chart.Chart{}
	}
	return []figure{
		curve("Throughput", "checks a second", h.throughput),
		features,
		curve("Distinct bugs", "by signature", func(at float64) float64 { return h.bugs(bugs, at) }),
	}
}

func depthShares(byDepth map[string]int, checks int) figure {
	f := figure{Title: "Inline depths", Caption: "checks with a compilation whose deepest inlined call is at this depth"}
	for text, count := range byDepth {
		if depth, err := strconv.ParseUint(text, 10, 16); err == nil {
			column := min(int(depth), maxDepthColumns)
			for len(f.data.Values) <= column {
				f.add(strconv.Itoa(len(f.data.Values)), 0)
			}
			f.data.Values[column] += float64(count)
		}
	}
	if len(f.data.Labels) > maxDepthColumns {
		f.data.Labels[maxDepthColumns] += "+"
	}
	f.note = func(count float64) string {
		if 25*count < slices.Max(f.data.Values) { // The long shares of low columns would run together.
			return ""
		}
		return format.Percent(count, float64(checks))
	}
	return f
}

func refusalShares(byReason map[string]int, checks int) figure {
	f := figure{Title: "Refusal reasons", Caption: "checks in which the compiler refused to inline a call for this reason", lying: true}
	reasons := slices.SortedFunc(maps.Keys(byReason), func(a, b string) int {
		return cmp.Or(cmp.Compare(byReason[b], byReason[a]), cmp.Compare(a, b))
	})
	for _, reason := range reasons[:min(len(reasons), maxReasons)] {
		f.add(strings.ReplaceAll(reason, "-", " "), float64(byReason[reason]))
	}
	f.note = func(count float64) string {
		return fmt.Sprintf("%s (%s)", format.Percent(count, float64(checks)), format.Grouped(int(count)))
	}
	return f
}
