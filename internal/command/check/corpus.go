package check

import (
	"context"
	"errors"

	"github.com/coldcall/coldcall/internal/badinput"
	"github.com/coldcall/coldcall/internal/source"
	"github.com/coldcall/coldcall/internal/target"
	"github.com/coldcall/coldcall/oracle"
)

// ReadCorpus returns the programs in a folder that some target can compile. It tells note of each file in turn,
// with the reason if it is not among them. To run them all here would keep a campaign from starting for many minutes.
func ReadCorpus(ctx context.Context, targets []*oracle.Target, dir string, flags []string, note func(path string, unfit error)) (_ []oracle.Program, err error) {
	paths, err := source.Find(dir)
	if err != nil {
		return nil, err
	}
	checkers := make([]*oracle.Checker, len(targets))
	for i, tested := range targets {
		checkers[i] = tested.NewChecker()
		defer func() { err = errors.Join(err, checkers[i].Close()) }()
	}
	var programs []oracle.Program
	for _, path := range paths {
		program, err := ReadProgram(path)
		if err == nil {
			for _, run := range testOf(program).Runs {
				program = program.WithOptions(target.JoinModuleFlags(run.Flags))
			}
			program = program.WithOptions(flags)
			err = loadOnAny(ctx, checkers, way{program: program})
		}
		if err == nil {
			programs = append(programs, program)
		} else if !badinput.Is(err) {
			return nil, err
		}
		note(path, err)
	}
	if len(programs) == 0 {
		return nil, badinput.Errorf("none of the %d Java files in %s can be checked", len(paths), dir)
	}
	return programs, nil
}

func loadOnAny(ctx context.Context, checkers []*oracle.Checker, w way) (err error) {
	for _, checker := range checkers {
		var subject *oracle.Subject
		if subject, err = w.load(ctx, checker); err == nil {
			subject.Close()
		}
		if !badinput.Is(err) {
			break
		}
	}
	return err
}
