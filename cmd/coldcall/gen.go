package main

import (
	"fmt"
	"io"

	"github.com/spf13/cobra"

	"github.com/coldcall/coldcall/internal/plan"
	"github.com/coldcall/coldcall/mutate"
	"github.com/coldcall/coldcall/oracle"
)

func (a *app) genCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "gen [TOKEN]",
		Short: "Print a generated program",
		Long: `Prints the program of --seed, or that of a seed token. Its class is Main.
With a JDK as --target, it may use what only that JDK runs, such as method handles.`,
		Example: "  coldcall gen --seed 7 > Main.java",
		Args:    cobra.MaximumNArgs(1),
		RunE: func(command *cobra.Command, args []string) error {
			if len(args) == 1 {
				token, err := mutate.ParseToken(args[0])
				if err != nil {
					return err
				}
				return a.gen(token)
			}
			return a.withTarget(command.Context(), func(target *oracle.Target) error {
				return a.gen(mutate.NewToken(a.announceSeed(), target.Space().Dialect, a.policyOr(plan.Stress)))
			})
		},
	}
}

func (a *app) gen(token mutate.Token) error {
	program, err := mutate.Program(token)
	if err != nil {
		return err
	}
	result := struct {
		Token  string `json:"token"`
		Source string `json:"source"`
	}{token.String(), program.Source}
	return show(a, result, func(w io.Writer) { fmt.Fprint(w, program.Source) })
}
