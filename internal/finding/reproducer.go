package finding

import (
	"context"
	"regexp"

	"github.com/coldcall/coldcall/internal/badinput"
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
	// Jtreg returns the files of a jtreg test.
	Jtreg(ctx context.Context, f *Finding, name TestName) ([]target.File, error)
	// Commands returns the shell's commands that run a case from its source alone, with the flags and arguments
	// of its public form. It returns none if the case needs more.
	Commands(ctx context.Context, c, public target.Case) ([]string, error)
	// Machine and Remedies return those fields of a Finding.
	Machine() string
	Remedies(f *Finding) []string
	// Stage leaves a case's files in dir, and returns the one command that runs it.
	Stage(ctx context.Context, c target.Case, dir string) ([]string, error)
}

// PlainForm is a case that needs no driver.
type PlainForm struct {
	target.Case
	// BareSource is its source with shorter additions, which catch nothing.
	BareSource string
}

// TestName says what a test is called. Each field may be empty.
type TestName struct {
	Package, Class string
	// Bug is an id in a tracker, such as JDK-8123456.
	Bug string
	// Summary says in a line what goes wrong.
	Summary string
}

var testName = regexp.MustCompile(`^([A-Za-z_]\w*(\.[A-Za-z_]\w*)*)? ([A-Za-z_]\w*)?$`)

// Check returns an InputError unless Java can have these names.
func (n TestName) Check() error {
	if !testName.MatchString(n.Package + " " + n.Class) {
		return badinput.Errorf("a test cannot be class %q in package %q: use ASCII letters, digits and _, with dots only in the package", n.Class, n.Package)
	}
	return nil
}
