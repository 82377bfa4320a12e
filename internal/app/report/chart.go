package report

import (
	"cmp"
	"fmt"
	"html/template"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/coldcall/coldcall/corpus"
	"github.com/coldcall/coldcall/internal/chart"
	"github.com/coldcall/coldcall/internal/words"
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
	// notes is nil for a curve, and else has a text for each bar.
	notes []string
	lying bool
}

// SVG is safe in a page, since package chart escapes each label.
func (f figure) SVG() (template.HTML, error) {
	var svg []byte
	var err error
	if f.notes != nil {
		svg, err = f.data.Bars(570, 260, f.lying, f.notes)
	} else if f.data.Values != nil {
		svg, err = f.data.Curve(360, 200)
	}
	return template.HTML(svg), err
}

func (h history) curves(bugs []corpus.Bug) []figure {
	curve := func(title, caption string, value func(at float64) float64) figure {
		f := figure{Title: title, Caption: caption}
		for step := 0; step <= curveSteps && h.length > 0; step++ {
			at := h.length * (float64(step) / curveSteps)
			f.data.Labels, f.data.Values = append(f.data.Labels, words.Seconds(at)), append(f.data.Values, value(at))
		}
		return f
	}
	features := curve("Features", "distinct things that feedback has seen the compiler do", h.features)
	if h.features(h.length) == 0 { // There was no feedback.
		features.data = chart.Chart{}
	}
	return []figure{
		curve("Throughput", "checks a second", h.throughput),
		features,
		curve("Distinct bugs", "by signature", func(at float64) float64 { return h.bugs(bugs, at) }),
	}
}

func (f *figure) addBar(label string, count int, note string) {
	f.data.Labels, f.data.Values, f.notes = append(f.data.Labels, label), append(f.data.Values, float64(count)), append(f.notes, note)
}

func depthShares(byDepth map[string]int, checks int) figure {
	f := figure{Title: "Inline depths", Caption: "checks with a compilation whose deepest inlined call is at this depth"}
	var counts []int
	for text, count := range byDepth {
		if depth, err := strconv.ParseUint(text, 10, 16); err == nil {
			column := min(int(depth), maxDepthColumns)
			counts = append(counts, make([]int, max(0, column+1-len(counts)))...)
			counts[column] += count
		}
	}
	for depth, count := range counts {
		label, note := strconv.Itoa(depth), ""
		if depth == maxDepthColumns {
			label += "+"
		}
		if 25*count >= slices.Max(counts) { // The long shares of low columns would run together.
			note = words.Percent(count, checks)
		}
		f.addBar(label, count, note)
	}
	return f
}

func refusalShares(byReason map[string]int, checks int) figure {
	f := figure{Title: "Refusal reasons", Caption: "checks in which the compiler refused to inline a call for this reason", lying: true}
	reasons := slices.SortedFunc(maps.Keys(byReason), func(a, b string) int {
		return cmp.Or(cmp.Compare(byReason[b], byReason[a]), cmp.Compare(a, b))
	})
	for _, reason := range reasons[:min(len(reasons), maxReasons)] {
		count := byReason[reason]
		f.addBar(strings.ReplaceAll(reason, "-", " "), count, fmt.Sprintf("%s (%s)", words.Percent(count, checks), words.Scaled(float64(count))))
	}
	return f
}
