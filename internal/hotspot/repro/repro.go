// Package repro writes a finding out in forms that need no coldcall: a Java
// file with a shell script, or a jtreg test.
package repro

import (
	"bytes"
	"context"
	"embed"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"text/template"
	"time"

	"github.com/coldcall/coldcall/internal/finding"
	"github.com/coldcall/coldcall/internal/format"
	"github.com/coldcall/coldcall/internal/hotspot"
	"github.com/coldcall/coldcall/internal/hotspot/javac"
	"github.com/coldcall/coldcall/internal/hotspot/jdk"
	"github.com/coldcall/coldcall/internal/plan"
	"github.com/coldcall/coldcall/internal/proc"
	"github.com/coldcall/coldcall/internal/target"
)

// The script's exit statuses.
const (
	Passed = 0
	Failed = 1
	Unsure = 125
)

//go:embed templates
var templates embed.FS

// NeedsDriver reports whether a plan's reproducer comes with a driver.
func (Target) NeedsDriver(p plan.Plan) bool { return p.Trigger == plan.OnDemand }

// script fills templates/repro.sh.
type script struct {
	Header, Flags, Command []string
	ClassPath              string
	Compilations           []compilation
	WhiteBox, IsTimeout    bool
	HoldsJars              bool
	// Inputs is the folder of the program's input files, if it reads any.
	Inputs string
	// Stderr means that the failure shows on standard error alone.
	Stderr bool
	Runs   int
	// A compiled run's time limit grows with the interpreter's time.
	BaseSeconds, SecondsPerInterpreted int
}

// compilation is one run of javac.
type compilation struct{ Options, Files []string }

// Reproduce returns the program under a header, then the script, and then the
// WhiteBox driver if the plan needs one.
func (t Target) Reproduce(ctx context.Context, f *finding.Finding) ([]target.File, error) {
	if f.Case.Program.Command != nil {
		return t.reproduceCommand(f)
	}
	header := f.Describe()
	comment := finding.JavaComment(append(slices.Clip(header), "Run "+finding.ScriptFile+" to reproduce it."))
	l, err := newLaunch(ctx, t.Target, f)
	if err != nil {
		return nil, err
	}
	program := f.Case.Program
	program.Classpath = classPathOf(f)
	if program.Library != nil {
		program.Classpath = nil // Its driver has a loader of its own.
	}
	s := script{
		Header: finding.OneLineEach(header), Flags: l.flags, Command: append([]string{l.entry}, program.Args...),
		ClassPath: strings.Join(append([]string{"classes"}, program.Classpath...), ":"),
		WhiteBox:  l.driver != nil, Runs: runsFor(f), BaseSeconds: 120, SecondsPerInterpreted: 40, HoldsJars: f.HeldClasspath != nil,
	}
	if s.Stderr = f.Expected.Stderr != f.Actual.Stderr; l.ReadsFiles {
		s.Inputs = program.Dir
	}
	switch f.Kind {
	case finding.Hang:
		s.IsTimeout, s.BaseSeconds = true, 20
	case finding.SlowCompile:
		s.IsTimeout, s.BaseSeconds, s.SecondsPerInterpreted = true, 5, 3
	}
	own := compilation{append(javac.Options(program, t.JDK().Feature), "-d", "classes", "-cp", s.ClassPath), []string{l.FileName}}
	if s.WhiteBox {
		s.Compilations = []compilation{{[]string{"-d", whiteBoxFolder}, []string{whiteBoxFile, oldWhiteBoxFile}}}
		own.Options[len(own.Options)-1] += ":" + whiteBoxFolder
		own.Files = append(own.Files, l.driverSources()...)
	}
	s.Compilations = append(s.Compilations, own)
	if l.opensUnsafe() {
		s.Flags = append(s.Flags, "--add-opens=java.base/jdk.internal.misc=ALL-UNNAMED")
	}
	text, err := render(finding.ScriptFile, finding.ScriptFile, s)
	if err != nil {
		return nil, err
	}
	driver, err := l.driverFiles(comment)
	return append([]target.File{{Name: l.FileName, Data: []byte(comment + program.Source)}, {Name: finding.ScriptFile, Data: text}}, driver...), err
}

// classPathOf prefers the finding's own copies, which the script copies into its working folder.
func classPathOf(f *finding.Finding) []string {
	if f.HeldClasspath != nil {
		return f.HeldClasspath
	}
	return f.Case.Program.Classpath
}

// runsFor returns the runs that miss a flaky failure less than once in a hundred times.
func runsFor(f *finding.Finding) int {
	const miss, most, unknown = 0.01, 100, 10
	if f.Failures == 0 {
		return unknown
	}
	return f.RunsToShow(miss, most)
}

// render fills the template called name in one of the files.
func render[T any](file, name string, data T) ([]byte, error) {
	functions := template.FuncMap{"quote": format.ShellWord, "join": format.ShellCommand, "string": javaString}
	t, err := template.New(file).Funcs(functions).ParseFS(templates, "templates/"+file, "templates/resolve.java")
	if err != nil {
		return nil, err
	}
	var text bytes.Buffer
	err = t.ExecuteTemplate(&text, name, data)
	return text.Bytes(), err
}

// Try runs a reproducer's script with a JDK, and returns Passed, Failed or Unsure with what it printed.
func Try(ctx context.Context, files []target.File, jdkHome string) (status int, output string, err error) {
	folder, err := os.MkdirTemp("", "coldcall-repro-")
	if err != nil {
		return Unsure, "", err
	}
	defer func() { err = errors.Join(err, os.RemoveAll(folder)) }()
	for _, file := range files {
		if err := os.WriteFile(filepath.Join(folder, file.Name), file.Data, 0o600); err != nil {
			return Unsure, "", err
		}
	}
	tail := jdk.NewTail(16 << 10)
	cmd := exec.Command("sh", filepath.Join(folder, finding.ScriptFile))
	cmd.Env = append(jdk.Environ(), "JAVA_HOME="+jdkHome, "TMPDIR="+folder, "RUNS=", "LIMIT=", "KEEP=")
	cmd.Stdout, cmd.Stderr = tail, tail
	exit, err := proc.Run(ctx, cmd, proc.Limits{Time: time.Hour, Memory: 4 << 30})
	switch {
	case err != nil:
		return Unsure, "", err
	case ctx.Err() != nil:
		return Unsure, "", context.Cause(ctx)
	case exit.Code != Passed && exit.Code != Failed && exit.Code != Unsure:
		return Unsure, tail.String(), fmt.Errorf("%s %s", finding.ScriptFile, jdk.Ending(exit))
	}
	return exit.Code, tail.String(), nil
}

// Target is a JDK as a finding.Reproducer.
type Target struct{ *hotspot.Target }

func (t Target) ScriptShows(ctx context.Context, f *finding.Finding) (bool, error) {
	files, err := t.Reproduce(ctx, f)
	if err != nil {
		return false, err
	}
	status, output, err := Try(ctx, files, t.Info().Home)
	if err == nil && status == Unsure {
		err = errors.New(output)
	}
	return status == Failed, err
}
