package triage

import (
	"strings"
	"testing"

	"github.com/coldcall/coldcall/internal/model"
	"github.com/coldcall/coldcall/internal/shell"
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
		f := &model.Finding{
			Kind: model.CrashFound, Signature: "crash: " + printed, Header: strings.ReplaceAll(header, "\n\n", " "), Expected: model.Outcome{Stderr: printed},
			Actual: model.Outcome{Stdout: printed, Crash: &model.Crash{Problem: printed, Files: []model.File{{Name: "hs_err.log", Data: []byte("jvm_args: " + flag + " -Dfrom.file=secret")}}}},
			Files:  []model.File{{Name: "repro.sh", Data: []byte("#!/bin/sh\n\nset -- " + shell.Quote(flag))}},
		}
		f.Case.Token, f.Case.Plan.Flags = "token", []string{flag}
		d := Details{Finding: f}
		d.Signature = f.Signature
		export, err := NewExport(d)
		if err != nil {
			t.Fatal(err)
		}
		for _, file := range append(export.Files, model.File{Name: "the command", Data: []byte(d.Public().Command)}) {
			if strings.Contains(string(file.Data), "secre") {
				t.Errorf("%q shows in %s:\n%s", flag, file.Name, file.Data)
			}
		}
	}
}
