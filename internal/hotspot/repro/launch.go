package repro

import (
	"context"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/coldcall/coldcall/internal/finding"
	"github.com/coldcall/coldcall/internal/hotspot"
	"github.com/coldcall/coldcall/internal/hotspot/jdk"
	"github.com/coldcall/coldcall/internal/hotspot/steer"
	"github.com/coldcall/coldcall/internal/hotspot/worker"
	"github.com/coldcall/coldcall/internal/java/outline"
	"github.com/coldcall/coldcall/internal/plan"
	"github.com/coldcall/coldcall/internal/target"
)

const (
	driverClass     = "WhiteBoxDriver"
	driverFile      = driverClass + ".java"
	whiteBoxFile    = "WhiteBox.java"
	oldWhiteBoxFile = "OldWhiteBox.java"
	// whiteBoxFolder and replayFile are in the JVM's working folder.
	whiteBoxFolder = "whitebox"
	replayFile     = "inline-data.txt"
)

// launch is what the script and the jtreg test both need to start a case.
type launch struct {
	hotspot.Recipe
	flags []string
	// entry is the class whose main is run.
	entry string
	// driver is nil without WhiteBox.
	driver *driver
	// libraryFiles take the place of the driver's own file in a case that has a Library.
	libraryFiles []target.File
}

func newLaunch(ctx context.Context, target *hotspot.Target, f *finding.Finding) (launch, error) {
	recipe, err := target.Recipe(ctx, f.Case)
	if err != nil {
		return launch{}, err
	}
	l := launch{Recipe: recipe, flags: slices.Clone(recipe.Flags), entry: recipe.Main}
	j := target.JDK()
	if f.Case.Plan.Compiler == plan.Graal && f.Kind == finding.Crash {
		// Graal would swallow its own exception.
		l.flags = append(l.flags, steer.Option(j, plan.Setting{Name: "graal.CompilationFailureAction", Value: "ExitVM"}))
	}
	if f.Case.Program.Library != nil {
		return libraryLaunch(target, l, f.Case, classPathOf(f))
	}
	if recipe.Steps == nil {
		return l, nil
	}
	d := &driver{
		Package: outline.Read(f.Case.Program.Source).Package, Main: recipe.Main, ReplayFile: replayFile,
		LazyInit: f.Case.Plan.LazyInit,
	}
	for _, step := range recipe.Steps {
		if err := d.add(step); err != nil {
			return launch{}, err
		}
	}
	l.flags, l.entry, l.driver = d.flags(j, l.flags), qualified(d.Package, driverClass), d
	return l, nil
}

func (l launch) opensUnsafe() bool { return l.driver != nil && l.driver.LazyInit }

// driverFiles takes the header that stands before the program's source, and shifts its lines.
func (l launch) driverFiles(header string) ([]target.File, error) {
	if l.driver == nil {
		return nil, nil
	}
	l.driver.HeaderLines = strings.Count(header, "\n")
	files, names := l.libraryFiles, []string{whiteBoxFile, oldWhiteBoxFile}
	if files == nil {
		names = append([]string{driverFile}, names...)
	}
	for _, name := range names {
		text, err := render(name, name, l.driver)
		if err != nil {
			return nil, err
		}
		files = append(files, target.File{Name: name, Data: text})
	}
	return files, nil
}

func qualified(packageName, class string) string {
	return strings.TrimPrefix(packageName+"."+class, ".")
}

// driver fills templates/WhiteBoxDriver.java. It gets only the helpers that its statements call.
type driver struct {
	Package, Main, ReplayFile string
	Statements                []string
	HeaderLines               int

	LazyInit, Resolves, Warms, Rehearses, Sets, Pauses, Replays, Recompiles bool

	// settings are made in a running worker, but here on the command line.
	settings []plan.Setting
}

func (d *driver) flags(j *jdk.JDK, planned []string) []string {
	flags := append(jdk.Unlock(), "-XX:+WhiteBoxAPI", "-Xbootclasspath/a:"+whiteBoxFolder)
	if d.Resolves {
		flags = append(flags, worker.ResolveOptions()...)
	}
	if d.Replays {
		flags = append(flags, jdk.Option("InlineDataFile", replayFile))
	}
	for _, setting := range d.settings {
		flags = append(flags, steer.Option(j, setting))
	}
	return append(flags, slices.DeleteFunc(planned, func(flag string) bool { return slices.Contains(jdk.Unlock(), flag) })...)
}

// add translates one of the worker's steps.
func (d *driver) add(step worker.Step) error {
	switch fields := step[1:]; step[0] {
	case "open":
	case "flags":
		for pair := range slices.Chunk(fields, 2) {
			d.settings = append(d.settings, plan.Setting{Name: pair[0], Value: pair[1]})
		}
	case "initialize":
		d.say("initialize(" + javaStrings(fields[1:]...) + ");")
	case "resolve":
		d.Resolves = true
		d.say("resolve(load(" + javaString(fields[0]) + ", false));")
	case "pauses":
		d.addPauses(fields)
	case "warm-up":
		d.Warms = true
		d.say("warmUp(" + fields[0] + ");")
	case "rehearse":
		d.Rehearses = true
		d.say("rehearse(args);")
	case "setters":
		d.Sets = true
		for order := range slices.Chunk(fields, 3) {
			d.say("setInline(" + javaStrings(order[:2]...) + ", " + order[2] + ");")
		}
	case "compile":
		d.addCompilation(fields)
	case "main":
		d.addMain(fields[0])
	default:
		return fmt.Errorf("a reproducer cannot make the worker's step %q", step[0])
	}
	return nil
}

func (d *driver) say(statement string) { d.Statements = append(d.Statements, statement) }

func (d *driver) addPauses(fields []string) {
	var lines []string
	for pause := range slices.Chunk(fields, 3) {
		lines = append(lines, plan.MethodName(pause[0], pause[1])+":"+pause[2])
	}
	d.Pauses = true
	d.say("Pause.install(" + javaStrings(lines...) + ");")
}

func (d *driver) addCompilation(fields []string) {
	root, level, bci, directive, replay := fields[:3], fields[3], fields[4], fields[5], fields[6:]
	calls := []string{"new Compilation(" + javaStrings(root...) + ", " + level + ")"}
	if bci != strconv.Itoa(steer.MethodEntry) {
		calls = append(calls, ".atLoop("+bci+")")
	}
	if directive != "" {
		calls = append(calls, ".directive("+javaString(directive)+")")
	}
	if len(replay) == 0 {
		d.say(strings.Join(calls, "") + ".run();")
		return
	}
	// Statements and no chain, as javac would run out of stack on a long one.
	d.Replays = true
	d.say("{\n            Compilation c = " + strings.Join(calls, "") + ";")
	for site := range slices.Chunk(replay, 6) {
		d.say("    c.inline(" + strings.Join(site[:3], ", ") + ", " + javaStrings(site[3:]...) + ");")
	}
	d.say("    c.run();\n        }")
}

func (d *driver) addMain(recompilations string) {
	if d.Pauses {
		d.say("Pause.looksLeft = 2000;")
	}
	if d.Recompiles = recompilations != "0"; d.Recompiles {
		d.say("recompilationsLeft = " + recompilations + ";")
	}
	d.say("runMain(args);")
}
