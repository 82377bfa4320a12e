package report

import (
	"cmp"
	"fmt"
	"maps"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/coldcall/coldcall/internal/words"
)

// The plot's edges within a chart of 360 by 200, which page.html draws.
const (
	plotLeft, plotRight = 42.0, 348.0
	plotTop, plotBottom = 10.0, 176.0
	maxTicks            = 5
	// maxDepthColumns gathers the deepest trees in one column.
	maxDepthColumns = 24
	maxReasons      = 14
)

// tick is a label at a coordinate of one axis.
type tick struct {
	At    float64
	Label string
}

// curve is a chart over running time.
type curve struct {
	Title, Caption string
	// Line and Area are lists of SVG points, and empty if there is no data.
	Line, Area     string
	XTicks, YTicks []tick
}

// newCurve draws the samples, as stairs for a count that jumps.
func newCurve(title, caption string, length float64, samples []sample, stairs bool) curve {
	c := curve{Title: title, Caption: caption}
	if len(samples) == 0 {
		return c
	}
	highest := slices.MaxFunc(samples, func(a, b sample) int { return cmp.Compare(a.value, b.value) }).value
	step := valueStep(highest, stairs)
	top := step * max(math.Ceil(highest/step), 1)
	x := func(at float64) float64 { return round(plotLeft + at/length*(plotRight-plotLeft)) }
	y := func(value float64) float64 { return round(plotBottom - value/top*(plotBottom-plotTop)) }
	for value := 0.0; value < top+step/2; value += step {
		c.YTicks = append(c.YTicks, tick{y(value), compact(value)})
	}
	for at := 0.0; at <= length; at += timeStep(length) {
		c.XTicks = append(c.XTicks, tick{x(at), span(at)})
	}
	var points []string
	for i, s := range samples {
		if stairs && i > 0 {
			points = append(points, fmt.Sprint(x(s.at), ",", y(samples[i-1].value)))
		}
		points = append(points, fmt.Sprint(x(s.at), ",", y(s.value)))
	}
	c.Line = strings.Join(slices.Compact(points), " ")
	c.Area = fmt.Sprint(plotLeft, ",", plotBottom, " ", c.Line, " ", plotRight, ",", plotBottom)
	return c
}

func round(coordinate float64) float64 { return math.Round(coordinate*10) / 10 }

// valueStep is 1, 2 or 5 times a power of ten.
func valueStep(highest float64, whole bool) float64 {
	least := highest / maxTicks
	if least <= 0 || whole && least < 1 {
		return 1
	}
	power := math.Pow(10, math.Floor(math.Log10(least)))
	for _, factor := range []float64{1, 2, 5} {
		if factor*power >= least {
			return factor * power
		}
	}
	return 10 * power
}

func timeStep(length float64) float64 {
	for _, step := range []float64{1, 2, 5, 10, 15, 30, minute, 2 * minute, 5 * minute, 10 * minute, 15 * minute, 30 * minute, hour, 2 * hour, 3 * hour, 6 * hour, 12 * hour} {
		if length/step <= maxTicks {
			return step
		}
	}
	return day * valueStep(length/day, true)
}

// shares is a bar chart of the share of checks in which each thing happened.
type shares struct {
	Title, Caption string
	// Columns stand side by side. Otherwise the bars lie one above the other.
	Columns bool
	Bars    []bar
}

type bar struct {
	Label, Share string
	Checks       int
	// Percent is the bar's length, of the longest one's.
	Percent float64
}

func bars(labels []string, counts []int, checks int) []bar {
	var all []bar
	for i, count := range counts {
		all = append(all, bar{labels[i], words.Percent(count, checks), count, round(100 * float64(count) / float64(max(slices.Max(counts), 1)))})
	}
	return all
}

func depthShares(byDepth map[string]int, checks int) shares {
	var labels []string
	var counts []int
	for text, count := range byDepth {
		depth, err := strconv.ParseUint(text, 10, 16)
		if err != nil {
			continue
		}
		column := min(int(depth), maxDepthColumns)
		for len(counts) <= column {
			labels, counts = append(labels, strconv.Itoa(len(counts))), append(counts, 0)
		}
		counts[column] += count
	}
	if len(labels) > maxDepthColumns {
		labels[maxDepthColumns] += "+"
	}
	return shares{"Inline depths", "checks with a compilation whose deepest inlined call is at this depth", true, bars(labels, counts, checks)}
}

func refusalShares(byReason map[string]int, checks int) shares {
	reasons := slices.SortedFunc(maps.Keys(byReason), func(a, b string) int {
		return cmp.Or(cmp.Compare(byReason[b], byReason[a]), cmp.Compare(a, b))
	})
	var labels []string
	var counts []int
	for _, reason := range reasons[:min(len(reasons), maxReasons)] {
		labels, counts = append(labels, strings.ReplaceAll(reason, "-", " ")), append(counts, byReason[reason])
	}
	return shares{"Refusal reasons", "checks in which the compiler refused to inline a call for this reason", false, bars(labels, counts, checks)}
}
