package triage

import (
	"strings"
	"testing"

	"github.com/coldcall/coldcall/internal/finding"
	"github.com/coldcall/coldcall/internal/format"
	"github.com/coldcall/coldcall/internal/target"
)

func TestNoCarrierPublishesItsValue(t *testing.T) {
	for flag, printed := range map[string]string{
		"-Dkey=a secret\n\n'too'":               "a secret\n\n'too'",
		"-Durl=db://host?user=me&pass=secret":   "secret",
		"-javaagent:/opt/a/b.jar=key=secret":    "secret",
		"-agentlib:probe=key=secret":            "secret",
		"-XX:OnError=mail secret":               "mail secret",
		"-XX:CompileCommandFile=/home/secret/x": "/home/secret/x",
		"@/home/secret/options":                 "/home/secret/options",
	} {
		// A header quotes only a piece of a long line.
		header := "// Compiled:    prints \"" + printed[:len(printed)/2] + "secre...\n"
		f := &finding.Finding{
			Kind: finding.Crash, Signature: "crash: " + printed, Header: strings.ReplaceAll(header, "\n\n", " "), Expected: target.Outcome{Stderr: printed},
			Actual: target.Outcome{Stdout: printed, Crash: &target.Crash{Problem: printed, Files: []target.File{{Name: "hs_err.log", Data: []byte("jvm_args: " + flag + " -Dfrom.file=secret")}}}},
			Files:  []target.File{{Name: "repro.sh", Data: []byte("#!/bin/sh\n\nset -- " + format.ShellWord(flag))}},
		}
		f.Case.Token, f.Case.Plan.Flags = "token", []string{flag}
		d := Details{Finding: f}
		d.Signature = f.Signature
		export, err := NewExport(d)
		if err != nil {
			t.Fatal(err)
		}
		for _, file := range append(export.Files, target.File{Name: "the command", Data: []byte(d.Public().Command)}) {
			if strings.Contains(string(file.Data), "secre") {
				t.Errorf("%q shows in %s:\n%s", flag, file.Name, file.Data)
			}
		}
	}
}
