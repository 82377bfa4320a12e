// Package ctw compiles the world: every method of some classes, none of them run.
package ctw

import (
	"math"
	"strconv"
	"strings"
	"time"

	"github.com/rs/zerolog"

	"github.com/coldcall/coldcall/internal/badinput"
	"github.com/coldcall/coldcall/internal/campaign"
	"github.com/coldcall/coldcall/internal/known"
	"github.com/coldcall/coldcall/internal/plan"
	"github.com/coldcall/coldcall/internal/store"
	"github.com/coldcall/coldcall/oracle"
)

// The defaults of a compilation's two bounds.
const (
	DefaultBudget    = 600
	DefaultTimeLimit = 20 * time.Second
)

// The greatest values of two settings.
const (
	MaxInlineSize = 65535
	MaxRounds     = 1000
)

// Config is one run.
type Config struct {
	Target *oracle.Target
	Store  *store.Store
	Known  known.List
	Settings
	// Start and Stop bound the classes: the first, and the one after the last.
	Start, Stop Position
	Shard       campaign.Shard
	// AnySeed takes the seed of an unfinished run that is otherwise the same.
	AnySeed    bool
	Jobs       int
	NoMinimize bool
	Log        zerolog.Logger
}

// Settings is what a run must share with an unfinished one to resume it, besides its target and classes.
type Settings struct {
	Inputs    []string
	Classpath []string
	Seed      uint64
	Policy    plan.Policy
	Flags     []string
	// InlineSize is the size up to which any callee may be inlined, or 0 for the target's own.
	InlineSize int
	Rounds     int
	// Budget is the bytecode, in bytes, that a plan decides on around each root.
	Budget int
	// TimeLimit bounds the CPU time of one compilation.
	TimeLimit time.Duration
	NoInit    bool
	// Scope, unless it is empty, bounds the methods that are compiled.
	Scope []plan.Pattern `json:",omitempty"`
}

// Position is a place in the list of classes.
type Position struct {
	value   float64
	percent bool
}

// ParsePosition reads an index from 0, such as 250, or a percentage, such as 12.5%.
func ParsePosition(text string) (Position, error) {
	number, percent := strings.CutSuffix(text, "%")
	value, err := strconv.ParseFloat(number, 64)
	if err != nil || !(value >= 0) || percent && value > 100 || !percent && (value != math.Trunc(value) || value > math.MaxInt32) {
		return Position{}, badinput.Errorf("%q is neither an index from 0 nor a percentage from 0%% to 100%%", text)
	}
	return Position{value, percent}, nil
}

func (p Position) index(total int) int {
	if p.percent {
		return int(p.value * float64(total) / 100)
	}
	return int(p.value)
}

// choose returns the part of all that the run is to compile.
func choose[T any](all []T, c *Config) ([]T, error) {
	start, stop := c.Start.index(len(all)), c.Stop.index(len(all))
	switch {
	case start > len(all):
		return nil, badinput.Errorf("--start is %d, and the inputs have only %d classes", start, len(all))
	case start > stop:
		return nil, badinput.Errorf("--start (class %d) is after --stop (class %d)", start, stop)
	}
	var chosen []T
	for i := start; i < min(stop, len(all)); i++ {
		if i%c.Shard.Count == c.Shard.Index {
			chosen = append(chosen, all[i])
		}
	}
	return chosen, nil
}
