package main

import (
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"

	"github.com/coldcall/coldcall/internal/testjdk"
)

// TestMain lets the test binary act as coldcall and as nats-server, on the PATH of the tests.
func TestMain(m *testing.M) {
	testscript.Main(m, map[string]func(){"coldcall": main, "nats-server": serveNATS})
}

func TestScripts(t *testing.T) {
	cache, err := os.UserCacheDir()
	if err != nil {
		cache = t.TempDir()
	}
	testscript.Run(t, testscript.Params{
		Dir: filepath.Join("testdata", "script"),
		Setup: func(env *testscript.Env) error {
			env.Setenv("SAMPLES", testjdk.Sample())
			env.Setenv("XDG_CACHE_HOME", cache)
			return findJDKs(env)
		},
		Cmds: map[string]func(*testscript.TestScript, bool, []string){"exits": exits, "field": field, "unescape": unescape},
	})
}

// findJDKs sets $JDK21 and so on for a script whose name starts with jdk, or skips it.
func findJDKs(env *testscript.Env) error {
	t, ok := env.T().(testing.TB)
	if !ok {
		return errors.New("the script is not run by a test")
	}
	if strings.HasPrefix(filepath.Base(t.Name()), "jdk") {
		for _, release := range []string{"8.0.472", "11.0.1", "17.0.3", "21.0.0", "25.0.2"} {
			feature, _, _ := strings.Cut(release, ".")
			env.Setenv("JDK"+feature, testjdk.Home(t, release))
		}
	}
	if strings.HasSuffix(t.Name(), "_exec") {
		env.Setenv("JUNIT", testjdk.Jar(t, "junit-platform-console-standalone"))
	}
	if strings.HasSuffix(t.Name(), "_jtreg") {
		testjdk.Tool(t, "jtreg")
	}
	return nil
}

// exits STATUS PROGRAM ARGUMENT... is exec, for one exact exit status.
func exits(ts *testscript.TestScript, _ bool, args []string) {
	want, err := strconv.Atoi(args[0])
	ts.Check(err)
	got := 0
	if err := ts.Exec(args[1], args[2:]...); err != nil {
		exit, ok := errors.AsType[*exec.ExitError](err)
		if !ok {
			ts.Check(err)
		}
		got = exit.ExitCode()
	}
	if got != want {
		ts.Fatalf("exit status %d, want %d", got, want)
	}
}

// field VARIABLE KEY... sets a variable to a value in the JSON on stdout.
func field(ts *testscript.TestScript, _ bool, args []string) {
	value := json.RawMessage(ts.ReadFile("stdout"))
	for _, key := range args[1:] {
		var object map[string]json.RawMessage
		var list []json.RawMessage
		if index, err := strconv.Atoi(key); err == nil && json.Unmarshal(value, &list) == nil && index < len(list) {
			value = list[index]
		} else if json.Unmarshal(value, &object) == nil && object[key] != nil {
			value = object[key]
		} else {
			ts.Fatalf("no %q in %s", key, value)
		}
	}
	ts.Setenv(args[0], strings.Trim(string(value), `"`))
}

// unescape FROM TO writes a file with Go's escapes, such as \r and \xe9, turned into bytes.
func unescape(ts *testscript.TestScript, _ bool, args []string) {
	escaped := strings.NewReplacer("\n", `\n`, `"`, `\"`).Replace(ts.ReadFile(args[0]))
	text, err := strconv.Unquote(fmt.Sprintf(`"%s"`, escaped))
	ts.Check(err)
	ts.Check(os.WriteFile(ts.MkAbs(args[1]), []byte(text), 0o644))
}
