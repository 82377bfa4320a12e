package target

import (
	"context"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/coldcall/coldcall/internal/badinput"
	"github.com/coldcall/coldcall/internal/format"
	"github.com/coldcall/coldcall/internal/plan"
)

// Command turns a Program into a command that starts JVMs, each of which gets the plan.
type Command struct {
	Argv []string `json:"argv"`
	Dir  string   `json:"dir"`
	// JtregTests, if there are any, make Argv a jtreg with its options, which runs them.
	JtregTests []string `json:"jtreg_tests,omitempty"`
	// Results are folders besides Dir in which the command writes JUnit XML.
	Results []string `json:"results,omitempty"`
	// Scope bounds what is compiled.
	Scope []plan.Pattern `json:"scope,omitempty"`
	// Callees are the methods that a plan decides on by name. It decides on the others in groups.
	Callees []string `json:"callees,omitempty"`
	// TimeLimit bounds one run, in elapsed time. The interpreter gets several times as long.
	TimeLimit time.Duration `json:"time_limit"`
	// Watch is the part of a run that is its Outcome, and Test the test that it is about, if any.
	Watch Watch  `json:"watch,omitempty"`
	Test  string `json:"test,omitempty"`
}

// TestTitle returns Test without the folders above a jtreg test's own.
func (c Command) TestTitle() string {
	if len(c.JtregTests) == 0 {
		return c.Test
	}
	return filepath.Join(filepath.Base(filepath.Dir(c.Test)), filepath.Base(c.Test))
}

// Watch is one of a command's oracles.
type Watch string

const (
	// WatchCompiler sees only the crashes of compilers, and WatchCrash those of any JVM.
	WatchCompiler Watch = "compiler"
	WatchCrash    Watch = "crash"
	WatchTest     Watch = "test"
	WatchStatus   Watch = "status"
	// WatchOutput is the exit status and standard output.
	WatchOutput Watch = "output"
)

// CommandRun is all that one run of a command gave.
type CommandRun struct {
	// End is Finished, TimedOut or Exhausted.
	End  End
	Exit int
	// Stdout is cut off after MaxOutput, and Printed is the end of both streams.
	Stdout, Printed string
	// Tests are in order of their names.
	Tests []TestResult
	// Crashes leaves out those of jtreg tests, which are in Tests.
	Crashes []Crash
	Trace   Trace
	// Callees are the methods outside the JDK that the compilers met.
	Callees []string
	// JVMs counts those of the target, and Strangers has the homes of any others.
	JVMs      int
	Strangers []string
	Elapsed   time.Duration
}

// Outcome returns what a command watches of the run. A test that fails has status 1, and its message as its output.
func (r CommandRun) Outcome(c Command) Outcome {
	var test TestResult
	if at := slices.IndexFunc(r.Tests, func(t TestResult) bool { return t.Name == c.Test }); at >= 0 {
		test = r.Tests[at]
	}
	crash := test.Crash
	if len(r.Crashes) > 0 {
		crash = &r.Crashes[0]
	}
	switch {
	case crash.InCompiler(), crash != nil && c.Watch == WatchCrash:
		return Outcome{End: Crashed, Crash: crash}
	case r.End != Finished:
		// Stress makes a command slow, and nothing tells that from a hang.
		return Outcome{End: Exhausted}
	case c.Watch == WatchCompiler, c.Watch == WatchCrash, c.Watch == WatchTest && test.State == Passed:
		return Outcome{End: Finished}
	case c.Watch == WatchTest && test.State == Failed:
		return Outcome{End: Finished, Exit: 1, Stdout: test.Message + "\n"}
	case c.Watch == WatchTest, r.Exit != 0 && exhaustion.MatchString(r.Printed):
		return Outcome{End: Exhausted}
	case c.Watch == WatchStatus:
		return Outcome{End: Finished, Exit: r.Exit}
	case len(r.Stdout) > MaxOutput:
		return Outcome{End: Flooded}
	}
	return Outcome{End: Finished, Exit: r.Exit, Stdout: r.Stdout}
}

var exhaustion = regexp.MustCompile(`java\.lang\.(StackOverflow|OutOfMemory)Error`)

// NoJVM returns the InputError for a run in which no JVM of the target started.
func (r CommandRun) NoJVM(tested Info) error {
	if len(r.Strangers) > 0 {
		return badinput.Errorf("nothing was tested: the command starts the JVM in %s, and the target is %s. Name that one with --target, or let the command follow JAVA_HOME", r.Strangers[0], tested.Home)
	}
	return badinput.Errorf("nothing was tested: no JVM got coldcall's options. The command exits with status %d, and its output ends: %s", r.Exit, format.Printable(r.LastWords()))
}

// LastWords returns the end of what the command printed, on one line.
func (r CommandRun) LastWords() string {
	const size = 300
	lines := slices.DeleteFunc(strings.Split(r.Printed, "\n"), func(line string) bool {
		return strings.Contains(line, " -XX:") || strings.HasPrefix(line, "\tat ")
	})
	line := strings.Join(strings.Fields(strings.Join(lines, " ")), " ")
	return strings.ToValidUTF8(line[max(len(line)-size, 0):], "")
}

// TestResult is how one test of a command ended.
type TestResult struct {
	Name  string
	State TestState
	// Message is the first line of a failure.
	Message string
	Crash   *Crash
}

// TestState tells a failure that may be a wrong result from one that says nothing of a compiler.
type TestState string

const (
	Passed TestState = "passed"
	Failed TestState = "failed"
	// Starved means out of time, stack or memory, of which compiled code may rightly need more.
	Starved TestState = "starved"
	// Broken means that the harness could not build or start it.
	Broken TestState = "broken"
	NotRun TestState = "not run"
)

// Commander is a Backend that can stress the JVMs of a command. Its Runner loads a Program that has a Command.
type Commander interface {
	RunCommand(context.Context, Command, plan.Plan) (CommandRun, error)
	// ReleaseCommand frees what is kept between the runs of a command.
	ReleaseCommand(Command)
	// CommandFlags returns a plan as JVM options that name no file.
	CommandFlags(Command, plan.Plan) []string
	// ListJtregTests returns the tests that the command's JtregTests stand for on this target, each with its absolute path.
	ListJtregTests(context.Context, Command) ([]string, error)
	Surveyor
	// CompileAll compiles sources together into a folder. They have one Classpath, and their paths as names.
	CompileAll(ctx context.Context, sources []Program, dir string) error
}

// MaxCalleeSize is the largest method outside a program that gets a decision.
const MaxCalleeSize = 1000

// Surveyor is a Backend that reads class files.
type Surveyor interface {
	// MethodsOn returns those with code of the classes on a class path.
	MethodsOn(classpath []string) ([]Method, error)
	// MethodsOf returns those with code of one of the JDK's classes.
	MethodsOf(class string) ([]Method, error)
}
