package investigate

import (
	"context"
	"fmt"
	"strings"

	"github.com/coldcall/coldcall/internal/badinput"
	"github.com/coldcall/coldcall/internal/classfile/classpath"
	"github.com/coldcall/coldcall/internal/finding"
	"github.com/coldcall/coldcall/internal/target"
	"github.com/coldcall/coldcall/oracle"
)

// replayScript is for a target that only coldcall can run.
const replayScript = `#!/bin/sh
# Exits 1 if the bug shows, 0 if it does not, and 125 if it cannot tell.
"${COLDCALL:-coldcall}" repro "$(dirname "$0")"
status=$?
[ "$status" -le 1 ] || exit 125
exit "$status"
`

// attachReproducer gives the finding its repro.sh, a copy of its class path, and the header of its Main.java.
func attachReproducer(ctx context.Context, tested *oracle.Target, f *oracle.Finding) error {
	reproducer, ok := tested.Backend().(finding.Reproducer)
	if !ok {
		f.Header, f.Files = finding.JavaComment(f.Describe()), []target.File{{Name: finding.ScriptFile, Data: []byte(replayScript)}}
		return nil
	}
	held, jars, err := classpath.Hold(f.Case.Program.Classpath)
	if err != nil {
		return err
	}
	f.HeldClasspath, f.Machine, f.Remedies = held, reproducer.Machine(), reproducer.Remedies(f)
	files, err := reproducer.Reproduce(ctx, f)
	if err != nil {
		return fmt.Errorf("write the reproducer of %s: %w", f.ID, err)
	}
	f.Header, f.Files = "", jars
	for _, file := range files {
		if file.Name != finding.SourceFile {
			f.Files = append(f.Files, file)
		} else if header, ok := strings.CutSuffix(string(file.Data), f.Case.Program.Source); ok {
			f.Header = header
		}
	}
	return nil
}

// ReproducerOf returns an InputError for a target that cannot do what needs a JVM.
func ReproducerOf(tested *oracle.Target, what string) (finding.Reproducer, error) {
	reproducer, ok := tested.Backend().(finding.Reproducer)
	if !ok {
		return nil, badinput.Errorf("target %s runs inside coldcall, so there is no %s", tested.Info().Release, what)
	}
	return reproducer, nil
}
