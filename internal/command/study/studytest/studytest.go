// Package studytest makes requests for the tests of explain and sweep.
package studytest

import (
	"os"
	"testing"

	"github.com/coldcall/coldcall/internal/command/study"
	"github.com/coldcall/coldcall/internal/plan"
	"github.com/coldcall/coldcall/internal/target"
	"github.com/coldcall/coldcall/internal/testjdk"
)

// Request names a method of one of the programs in testdata/sweep. The release may be "builtin".
func Request(t testing.TB, release, sample, method, driver string) study.Request {
	t.Helper()
	source, err := os.ReadFile(testjdk.Sample("sweep", sample, "Main.java"))
	if err != nil {
		t.Fatal(err)
	}
	tested := release
	if release != string(plan.Builtin) {
		tested = testjdk.Home(t, release)
	}
	program := target.Program{Name: "Main.java", Source: string(source)}
	return study.Request{Target: tested, Program: program, Method: method, Driver: driver, Policy: plan.Default}
}
