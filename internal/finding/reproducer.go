package finding

import (
	"context"

	"github.com/coldcall/coldcall/internal/plan"
	"github.com/coldcall/coldcall/internal/target"
)

// The files of every reproducer.
const (
	SourceFile = "Main.java"
	ScriptFile = "repro.sh"
)

// Reproducer is a target.Backend that can write findings out in forms that need no coldcall.
type Reproducer interface {
	// Reproduce returns the program under a header, its script, and whatever else that needs.
	Reproduce(ctx context.Context, f *Finding) ([]target.File, error)
	// NeedsDriver reports whether a plan's reproducer steers the VM from a program of its own.
	NeedsDriver(p plan.Plan) bool
	// PlainForms returns cases like c that need no driver, the likeliest to fail first.
	PlainForms(c target.Case) []PlainForm
	// ScriptShows runs the finding's script, and returns an error if that cannot tell.
	ScriptShows(ctx context.Context, f *Finding) (bool, error)
	// Jtreg returns the files of a jtreg test. trackerID may be empty.
	Jtreg(ctx context.Context, f *Finding, trackerID string) ([]target.File, error)
	// Stage leaves a case's files in dir, and returns the one command that runs it.
	Stage(ctx context.Context, c target.Case, dir string) ([]string, error)
}

// PlainForm is a case that needs no driver.
type PlainForm struct {
	target.Case
	// BareSource is its source without the catch around the warm-up calls that were added to it.
	BareSource string
}
