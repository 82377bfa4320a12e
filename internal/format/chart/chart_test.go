package chart

import (
	"encoding/xml"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"
)

func TestAnyValuesDrawAndLabelsStayText(t *testing.T) {
	const markup = `</text><script>&"`
	rapid.Check(t, func(t *rapid.T) {
		values := rapid.SliceOfN(rapid.OneOf(rapid.Just(0.0), rapid.Float64Range(0, 1e10)), 1, 30).Draw(t, "values")
		labels := slices.Repeat([]string{markup}, len(values))
		c := Chart{Labels: labels, Values: values}
		check := func(svg []byte, err error) {
			var picture struct {
				Texts []string `xml:"text"`
			}
			if err != nil || xml.Unmarshal(svg, &picture) != nil || !slices.Contains(picture.Texts, markup) ||
				strings.Contains(string(svg), "<script") || strings.Contains(string(svg), "NaN") {
				t.Fatalf("%v: %s", err, svg)
			}
		}
		check(c.Curve(360, 200))
		check(c.Bars(570, 260, rapid.Bool().Draw(t, "lying"), func(float64) string { return markup }))
		c.Least, c.Most, c.Marks = values, values, []int{0}
		check(Sheet(markup, c))
	})
}
