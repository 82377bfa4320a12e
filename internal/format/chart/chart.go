// Package chart draws SVG charts that hold no script, and in which all labels are text.
package chart

import (
	"math"
	"slices"

	"github.com/go-analyze/charts"

	"github.com/coldcall/coldcall/internal/format"
)

// Chart is some values, each over a label. They are evenly spaced, and none is negative.
type Chart struct {
	Title string
	// Axis says what the labels are.
	Axis   string
	Labels []string
	Values []float64
	// Least and Most, if set, hold each value's spread.
	Least, Most []float64
	// Marks holds the indexes of the values that stand out.
	Marks []int
}

// Curve draws a line over a filled area, for a page of any background.
func (c Chart) Curve(width, height int) ([]byte, error) {
	option := c.line()
	option.FillArea, option.FillOpacity, option.Symbol.Shape = new(true), 32, charts.SymbolNone
	option.XAxis.LabelCount, option.XAxis.BoundaryGap = 5, new(false)
	return draw(width, height, func(p *charts.Painter) error { return p.LineChart(option) })
}

// Bars draws a bar for each value, with its note at the end. They stand side by side, or lie from the top down.
func (c Chart) Bars(width, height int, lying bool, note func(value float64) string) ([]byte, error) {
	if lying { // The library starts at the bottom.
		c.Labels, c.Values = reversed(c.Labels), reversed(c.Values)
	}
	option := charts.NewBarChartOptionWithData([][]float64{c.Values})
	option.Theme, option.Padding, option.Horizontal, option.BarSize = theme(), charts.NewBoxEqual(4), lying, 0.7
	option.CategoryAxis = charts.CategoryAxisOption{Labels: c.Labels, LabelCount: len(c.Labels), BoundaryGap: new(true), LabelFontStyle: font(8)}
	option.ValueAxis = []charts.ValueAxisOption{{Show: new(false), Min: new(0.0), Max: new(1.2 * max(slices.Max(c.Values), 1))}}
	option.SeriesList[0].Label = charts.SeriesLabel{Show: new(true), FontStyle: font(7), ValueFormatter: note}
	return draw(width, height, func(p *charts.Painter) error { return p.BarChart(option) })
}

// Sheet draws charts of measured points one above the other, on white.
func Sheet(title string, panels ...Chart) ([]byte, error) {
	const width, titleHeight, panelHeight, mostLabels = 960, 40, 260, 24
	height := titleHeight + len(panels)*panelHeight
	return draw(width, height, func(p *charts.Painter) error {
		p.FilledRect(0, 0, width, height, charts.ColorWhite, charts.ColorWhite, 0)
		p.Text(title, 12, 26, 0, font(11))
		for i, c := range panels {
			top := titleHeight + i*panelHeight
			option := c.line()
			option.XAxis.LabelCount = min(len(c.Labels), mostLabels)
			if err := p.Child(charts.PainterBoxOption(charts.NewBox(8, top, width, top+panelHeight))).LineChart(option); err != nil {
				return err
			}
		}
		return nil
	})
}

func (c Chart) line() charts.LineChartOption {
	marked := slices.Repeat([]float64{charts.GetNullValue()}, len(c.Values))
	for _, i := range c.Marks {
		marked[i] = c.Values[i]
	}
	option := charts.NewLineChartOptionWithSeries(charts.LineSeriesList{
		{Values: c.Values},
		{Values: c.Least, Symbol: charts.Symbol{Shape: charts.SymbolNone}},
		{Values: c.Most, Symbol: charts.Symbol{Shape: charts.SymbolNone}},
		{Values: marked, Symbol: charts.Symbol{Shape: charts.SymbolDot, Size: 5}},
	})
	option.Theme, option.Padding, option.Symbol.Shape = theme(), charts.NewBox(4, 12, 16, 4), charts.SymbolDot
	option.Title = charts.TitleOption{Text: c.Title, FontStyle: font(10)}
	option.XAxis = charts.XAxisOption{Title: c.Axis, Labels: c.Labels, LabelFontStyle: font(8), TitleFontStyle: font(9)}
	// Four whole steps, so that a count has no tick at a fraction.
	highest := max(slices.Max(slices.Concat(c.Values, c.Most))/4, 1)
	unit := math.Pow(10, math.Floor(math.Log10(highest)))
	option.YAxis = []charts.YAxisOption{{
		Min: new(0.0), Max: new(4 * unit * math.Ceil(highest/unit)), LabelCount: 5, LabelFontStyle: font(8), ValueFormatter: format.Scaled,
	}}
	return option
}

func draw(width, height int, paint func(*charts.Painter) error) ([]byte, error) {
	p := charts.NewPainter(charts.PainterOptions{OutputFormat: charts.ChartOutputSVG, Width: width, Height: height})
	if err := paint(p); err != nil {
		return nil, err
	}
	return p.Bytes()
}

// theme can be read on light and on dark. Its series are those of line.
func theme() charts.ColorPalette {
	blue, rule := charts.ColorFromHex("3b7be0"), charts.ColorFromHex("808a99").WithAlpha(64)
	return charts.MakeTheme(charts.ThemeOption{
		BackgroundColor: charts.ColorTransparent, AxisStrokeColor: rule, AxisSplitLineColor: rule,
		SeriesColors: []charts.Color{blue, blue.WithAlpha(64), blue.WithAlpha(64), charts.ColorFromHex("c0392b")},
	})
}

func font(points float64) charts.FontStyle {
	return charts.FontStyle{FontSize: points, FontColor: charts.ColorFromHex("3c4450")}
}

func reversed[T any](list []T) []T {
	list = slices.Clone(list)
	slices.Reverse(list)
	return list
}
