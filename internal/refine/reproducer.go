package refine

import (
	"context"
	"fmt"
	"strings"

	"github.com/coldcall/coldcall/internal/classpath"
	"github.com/coldcall/coldcall/internal/hotspot"
	"github.com/coldcall/coldcall/internal/hotspot/repro"
	"github.com/coldcall/coldcall/internal/model"
	"github.com/coldcall/coldcall/oracle"
)

const sourceName = "Main.java"

// builtinScript needs coldcall, since the compiler is a part of it.
const builtinScript = `#!/bin/sh
# Exits 1 if the bug shows, 0 if it does not, and 125 if it cannot tell.
"${COLDCALL:-coldcall}" repro "$(dirname "$0")"
status=$?
[ "$status" -le 1 ] || exit 125
exit "$status"
`

// attachReproducer gives the finding its repro.sh, a copy of its class path, and the header of its Main.java.
func attachReproducer(ctx context.Context, target *oracle.Target, f *oracle.Finding) error {
	jvm, ok := target.Backend().(*hotspot.Target)
	if !ok {
		f.Header, f.Files = repro.Header(f), []model.File{{Name: repro.Script, Data: []byte(builtinScript)}}
		return nil
	}
	held, jars, err := classpath.Hold(f.Case.Program.Classpath)
	if err != nil {
		return err
	}
	f.HeldClasspath = held
	files, err := repro.Files(ctx, jvm, f)
	if err != nil {
		return fmt.Errorf("write the reproducer of %s: %w", f.ID, err)
	}
	f.Header, f.Files = "", jars
	for _, file := range files {
		if file.Name != sourceName {
			f.Files = append(f.Files, file)
		} else if header, ok := strings.CutSuffix(string(file.Data), f.Case.Program.Source); ok {
			f.Header = header
		}
	}
	return nil
}

// Jtreg returns the files of a jtreg test for the finding. trackerID may be empty.
func Jtreg(ctx context.Context, target *oracle.Target, f *oracle.Finding, trackerID string) ([]model.File, error) {
	jvm, ok := target.Backend().(*hotspot.Target)
	if !ok {
		return nil, model.BadInput("finding %s is of the built-in compiler, which jtreg cannot run", f.ID)
	}
	return repro.Jtreg(ctx, jvm, f, repro.TestOptions{Bug: trackerID, Summary: f.Signature})
}

// Stage leaves a case's files in dir, and returns the JVM command that runs it.
func Stage(ctx context.Context, target *oracle.Target, c oracle.Case, dir string) ([]string, error) {
	jvm, ok := target.Backend().(*hotspot.Target)
	if !ok {
		return nil, model.BadInput("the built-in target runs inside coldcall, so there is no JVM command to print: see coldcall run --print-ir")
	}
	return jvm.Stage(ctx, c, dir)
}
