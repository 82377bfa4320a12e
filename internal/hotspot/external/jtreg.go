package external

import (
	"context"
	"errors"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/coldcall/coldcall/internal/badinput"
	"github.com/coldcall/coldcall/internal/hotspot/jdk"
	"github.com/coldcall/coldcall/internal/hotspot/jvm"
	"github.com/coldcall/coldcall/internal/target"
)

// jtreg passes the flags as its own options, so that it can weigh each test's @requires, and the IR framework can tell that its rules do not hold.
type jtreg struct {
	jdk     *jdk.JDK
	command target.Command
	// work keeps the tests' classes from one run to the next.
	work        string
	interpreted bool
}

// process lets the user's options win over coldcall's.
func (j *jtreg) process(options ...string) *exec.Cmd {
	own := []string{"-J-XX:+UseSerialGC", "-J-XX:TieredStopAtLevel=1", "-jdk:" + j.jdk.Info.Home, "-w:" + j.work, "-nr", "-automatic", "-ignore:quiet"}
	cmd := exec.Command(j.command.Argv[0], slices.Concat(own, options, j.command.Argv[1:], j.command.JtregTests)...)
	if cmd.Env = jdk.Environ(); os.Getenv("JAVA_HOME") == "" {
		cmd.Env = append(cmd.Env, "JAVA_HOME="+j.jdk.Info.Home)
	}
	return cmd
}

func (j *jtreg) prepare(options []string, _ string) (*exec.Cmd, error) {
	slowness := 1
	if j.jdk.Debug {
		slowness = 2
	}
	if j.interpreted {
		slowness *= interpreterPatience
	}
	own := []string{"-othervm", "-retain:fail,error", "-timeoutFactor:" + strconv.Itoa(slowness)}
	for _, option := range options {
		own = append(own, "-javaoption:"+option)
	}
	return j.process(own...), nil
}

var resultField = regexp.MustCompile(`(?m)^(\$file|test|execStatus)=(.*)$`)

// parseResult reads a .jtr file. The test's name is its file's absolute path, with its id if the file has several.
func parseResult(text string) (test target.TestResult) {
	fields := map[string]string{}
	for _, field := range slices.Backward(resultField.FindAllStringSubmatch(text, -1)) {
		fields[field[1]] = regexp.MustCompile(`\\(.)`).ReplaceAllString(strings.TrimRight(field[2], "\r"), "$1")
	}
	if _, id, ok := strings.Cut(fields["test"], "#"); ok {
		fields["$file"] += "#" + id
	}
	test.Name, test.Message = fields["$file"], firstLine(fields["execStatus"])
	switch status := test.Message; {
	case strings.HasPrefix(status, "Passed. Skipped"), strings.HasPrefix(status, "Not run"):
		test.State = target.NotRun
	case strings.HasPrefix(status, "Passed"):
		test.State, test.Message = target.Passed, ""
	case starved.MatchString(status):
		test.State = target.Starved
	case strings.HasPrefix(status, "Failed") && !strings.Contains(status, "Compilation failed"):
		test.State = target.Failed
	default:
		test.State = target.Broken
	}
	return test
}

// collect takes the results and the failed tests' files away, so that the next run finds none.
func (j *jtreg) collect(run *target.CommandRun, _ string) error {
	var results []string
	err := filepath.WalkDir(j.work, func(path string, entry fs.DirEntry, err error) error {
		if err == nil && entry.Type().IsRegular() && filepath.Ext(path) == ".jtr" {
			results = append(results, path)
		}
		return err
	})
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	for _, path := range results {
		text, readErr := os.ReadFile(path)
		test, files := parseResult(string(text)), strings.TrimSuffix(path, ".jtr")
		crashes, crashErr := crashesIn(files)
		if len(crashes) > 0 && test.State != target.Passed {
			test.Crash = &crashes[0]
		}
		run.Tests = append(run.Tests, test)
		err = errors.Join(err, readErr, crashErr, os.Remove(path), os.RemoveAll(files))
	}
	// Before any test, jtreg asks a JVM with the plan's flags for its properties, and gives up if that one crashes.
	scratch := filepath.Join(j.work, "scratch")
	if len(results) == 0 && err == nil {
		run.Crashes, err = crashesIn(scratch)
	}
	return errors.Join(err, os.RemoveAll(scratch), os.RemoveAll(filepath.Join(j.work, "jtData")))
}

func (h *Commands) ListJtregTests(ctx context.Context, c target.Command) (tests []string, err error) {
	at, err := h.enter(c)
	if err != nil {
		return nil, err
	}
	defer h.ReleaseCommand(c)
	defer at.turn.Unlock()
	j := &jtreg{jdk: h.jvms.JDK, command: c, work: filepath.Join(at.dir, "jtreg")}
	run, err := execute(ctx, j.process("-l"), start{command: c})
	if err != nil {
		return nil, err
	}
	suite := ""
	for line := range strings.Lines(run.Stdout) {
		line = strings.TrimRight(line, "\r\n")
		if root, ok := strings.CutPrefix(line, "Testsuite: "); ok {
			suite = root
		} else if strings.HasPrefix(line, "Tests found: ") {
			suite = ""
		} else if suite != "" {
			tests = append(tests, filepath.Join(suite, line))
		}
	}
	if len(tests) == 0 || run.Exit != 0 {
		return nil, badinput.Errorf("jtreg finds no test to run on JDK %s: %s", h.jvms.JDK.Info.Release, jvm.Summary(run.Printed))
	}
	slices.Sort(tests)
	return slices.Compact(tests), nil
}
