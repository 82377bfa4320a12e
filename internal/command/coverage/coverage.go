// Package coverage sums up what a work folder's campaigns have reached of the compilers.
package coverage

import (
	"cmp"
	"maps"
	"slices"

	"github.com/coldcall/coldcall/internal/campaign"
	"github.com/coldcall/coldcall/internal/plan"
	"github.com/coldcall/coldcall/internal/target"
)

// Row is a function with its overloads, a source file or an area.
type Row struct {
	Name     string        `json:"name"`
	Compiler plan.Compiler `json:"compiler"`
	campaign.Reach
}

// Missed returns the blocks that were not reached.
func (r Row) Missed() int { return r.Blocks - r.Reached }

// The ways to group functions.
func ByName(f target.Function) string { return f.Name }
func ByFile(f target.Function) string { return f.File }
func ByArea(f target.Function) string { return f.Area }

// Rows sums up the build's functions by a key, in order of compiler and key. It leaves out those whose key is empty.
func Rows(build campaign.Build, key func(target.Function) string) []Row {
	sums := map[Row]campaign.Reach{}
	for _, f := range build.Code {
		if row := (Row{Name: key(f), Compiler: f.Compiler}); row.Name != "" {
			sums[row] = campaign.Reach{Blocks: sums[row].Blocks + f.Blocks, Reached: sums[row].Reached + build.Reach(f).Reached}
		}
	}
	rows := []Row{}
	for _, row := range slices.SortedFunc(maps.Keys(sums), func(a, b Row) int { return cmp.Or(cmp.Compare(a.Compiler, b.Compiler), cmp.Compare(a.Name, b.Name)) }) {
		row.Reach = sums[row]
		rows = append(rows, row)
	}
	return rows
}

// Tested returns the build without a compiler of which nothing was reached, unless that is true of all.
func Tested(build campaign.Build) campaign.Build {
	reached := map[plan.Compiler]bool{}
	for _, f := range build.Code {
		if build.Reach(f).Reached > 0 {
			reached[f.Compiler] = true
		}
	}
	build.Code = slices.DeleteFunc(slices.Clone(build.Code), func(f target.Function) bool { return len(reached) > 0 && !reached[f.Compiler] })
	return build
}
