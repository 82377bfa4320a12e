package main

import (
	"github.com/spf13/cobra"

	"github.com/coldcall/coldcall/internal/builtin"
	"github.com/coldcall/coldcall/internal/store"
)

// maxCompletions keeps a large store from flooding the shell.
const maxCompletions = 200

func addCompletions(root *cobra.Command) {
	var faults []string
	for _, fault := range builtin.Faults() {
		faults = append(faults, cobra.CompletionWithDesc(fault.Name, fault.Summary))
	}
	completeFlag(root, "fault", faults...)
	completeFlag(root, "policy", "default", "cold", "stress")
	completeFlag(root, "compiler", "c1", "c2", "graal")
}

func completeFlag(command *cobra.Command, flag string, values ...string) {
	// It fails only for a flag that does not exist.
	cobra.CheckErr(command.RegisterFlagCompletionFunc(flag, cobra.FixedCompletions(values, cobra.ShellCompDirectiveNoFileComp)))
}

// completeIDs offers the bugs of the work folder as a command's first argument.
func (a *app) completeIDs(_ *cobra.Command, args []string, _ string) ([]string, cobra.ShellCompDirective) {
	folder, err := store.Open(a.workdir)
	if err != nil {
		return nil, cobra.ShellCompDirectiveDefault
	}
	defer folder.Close()
	bugs, err := folder.Bugs(store.Query{Sort: "last", Limit: maxCompletions})
	if err != nil || len(args) > 0 {
		return nil, cobra.ShellCompDirectiveDefault
	}
	var ids []string
	for _, bug := range bugs {
		ids = append(ids, cobra.CompletionWithDesc(bug.ID, bug.Signature))
	}
	return ids, cobra.ShellCompDirectiveDefault
}
