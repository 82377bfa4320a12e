package external

import (
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/coldcall/coldcall/internal/target"
)

const results = `<?xml version="1.0" encoding="ISO-8859-1"?>
<testsuites><testsuite name="s">
<testcase classname="A" name="passes"><system-out>ok</system-out></testcase>
<testcase classname="A" name="fails"><failure type="java.lang.AssertionError" message="caf` + "\xe9" + `&#10;more">at org.junit.FailOnTimeout.call</failure></testcase>
<testcase classname="A" name="slow"><error type="org.junit.runners.model.TestTimedOutException" message="test timed out"/></testcase>
<testcase classname="A" name="deep"><error type="java.lang.RuntimeException">x
Caused by: java.lang.StackOverflowError</error></testcase>
<testcase name="skipped"><skipped/></testcase>
<testcase classname="A" name="unfinished"><fail`

func TestJUnitResultsUpToWhereTheFileBreaksOff(t *testing.T) {
	want := []target.TestResult{
		{Name: "A#passes", State: target.Passed},
		{Name: "A#fails", State: target.Failed, Message: "java.lang.AssertionError: café"},
		{Name: "A#slow", State: target.Starved, Message: "org.junit.runners.model.TestTimedOutException: test timed out"},
		{Name: "A#deep", State: target.Starved, Message: "java.lang.RuntimeException"},
		{Name: "skipped", State: target.NotRun},
	}
	if diff := cmp.Diff(want, parseJUnit(strings.NewReader(results))); diff != "" {
		t.Error(diff)
	}
	if tests := parseJUnit(strings.NewReader(`<project><testcase name="x"/></project>`)); tests != nil {
		t.Errorf("other XML has tests: %v", tests)
	}
}

func TestJtregResults(t *testing.T) {
	for status, want := range map[string]target.TestState{
		"Passed. Execution successful":                             target.Passed,
		"Passed. Skipped\\: jtreg.SkippedException":                target.NotRun,
		"Failed. Execution failed\\: `main' threw exception":       target.Failed,
		"Failed. Compilation failed\\: Compilation failed":         target.Broken,
		"Error. Program `java' timed out (timeout set to 120000ms": target.Starved,
	} {
		test := parseResult("$file=/a b/T.java\nexecStatus=" + status + "\ntest=T.java\\#id0\n----------System.out\ntest=other\n")
		if test.State != want || test.Name != "/a b/T.java#id0" {
			t.Errorf("%s: %+v", status, test)
		}
	}
}

func TestACrashBeforeJtregsFirstTestIsCollectedOnce(t *testing.T) {
	j := &jtreg{work: t.TempDir()}
	report, err := os.ReadFile("../hserr/testdata/assert-25.log")
	scratch := filepath.Join(j.work, "scratch")
	if err := errors.Join(err, os.Mkdir(scratch, 0o755), os.WriteFile(filepath.Join(scratch, "hs_err_pid1.log"), report, 0o644)); err != nil {
		t.Fatal(err)
	}
	for _, want := range []int{1, 0} {
		var run target.CommandRun
		if err := j.collect(&run, ""); err != nil || len(run.Crashes) != want {
			t.Errorf("got %d crashes, want %d: %v", len(run.Crashes), want, err)
		}
	}
}

func FuzzResults(f *testing.F) {
	f.Add(results)
	f.Add("execStatus=Failed. x\ntest=#")
	f.Fuzz(func(t *testing.T, text string) {
		for _, test := range append(parseJUnit(strings.NewReader(text)), parseResult(text)) {
			if test.State == "" || len(test.Message) > messageSize || strings.Contains(test.Message, "\n") {
				t.Errorf("%+v", test)
			}
		}
	})
}
