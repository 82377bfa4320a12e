package report

import (
	"cmp"
	"encoding/xml"

	"github.com/coldcall/coldcall/internal/format"
	"github.com/coldcall/coldcall/internal/investigate"
	"github.com/coldcall/coldcall/internal/store"
)

type junitSuite struct {
	XMLName  xml.Name    `xml:"testsuite"`
	Name     string      `xml:"name,attr"`
	Tests    int         `xml:"tests,attr"`
	Failures int         `xml:"failures,attr"`
	Errors   int         `xml:"errors,attr"`
	Skipped  int         `xml:"skipped,attr"`
	Cases    []junitCase `xml:"testcase"`
}

type junitCase struct {
	Class   string        `xml:"classname,attr"`
	Name    string        `xml:"name,attr"`
	Failure *junitProblem `xml:"failure"`
	Error   *junitProblem `xml:"error"`
	Skipped *junitProblem `xml:"skipped"`
}

type junitProblem struct {
	Type    string `xml:"type,attr,omitempty"`
	Message string `xml:"message,attr"`
	Text    string `xml:",chardata"`
}

// JUnit returns a command's bugs as JUnit XML. Each new one is a failure, which describe gives a text. The run
// itself is the first test, and is an error if it has one, so that a run which tested nothing does not pass.
func JUnit(command string, bugs investigate.Bugs, describe func(store.Bug) string, runErr error) ([]byte, error) {
	suite := junitSuite{Name: "coldcall " + command, Cases: []junitCase{{Name: "run"}}}
	if runErr != nil {
		suite.Errors, suite.Cases[0].Error = 1, &junitProblem{Message: format.Printable(runErr.Error())}
	}
	skip := func(bug store.Bug, why string) {
		suite.Skipped, suite.Cases = suite.Skipped+1, append(suite.Cases, junitCase{Name: bug.Signature, Skipped: &junitProblem{Message: why}})
	}
	for _, bug := range bugs.Findings {
		if !bug.Kind.IsBug() {
			skip(bug, "a slow compilation, which is no bug")
			continue
		}
		failure := &junitProblem{Type: string(bug.Kind), Message: "finding " + bug.ID, Text: describe(bug)}
		suite.Failures, suite.Cases = suite.Failures+1, append(suite.Cases, junitCase{Name: bug.Signature, Failure: failure})
	}
	for _, bug := range bugs.OnBase {
		skip(bug, "already on the base")
	}
	for _, bug := range bugs.Known {
		skip(bug, "known: "+cmp.Or(bug.Note, string(bug.State)))
	}
	for i := range suite.Cases {
		suite.Tests, suite.Cases[i].Class = i+1, "coldcall."+command
	}
	text, err := xml.MarshalIndent(suite, "", "  ")
	return append([]byte(xml.Header), append(text, '\n')...), err
}
