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
With a JDK as --target, it may use what only that JDK runs, such as method handles and its library.
The token of a program that draws on a library needs that JDK as --target.`,
		Example: "  coldcall gen --seed 7 > Main.java",
		Args:    cobra.MaximumNArgs(1),
		RunE: func(command *cobra.Command, args []string) error {
			if len(args) == 0 {
				return a.withTarget(command.Context(), func(target *oracle.Target) error {
					generator := mutate.NewGenerator(target.Backend())
					token, err := generator.Bind(mutate.NewToken(a.announceSeed(), target.Space().Dialect, a.policyOr(plan.Stress)))
					if err != nil {
						return err
					}
					return a.gen(generator, token)
				})
			}
			token, err := mutate.ParseToken(args[0])
			switch {
			case err != nil:
				return err
			case token.Catalogue == 0:
				return a.gen(mutate.Generator{}, token)
			}
			return a.withTarget(command.Context(), func(target *oracle.Target) error { return a.gen(mutate.NewGenerator(target.Backend()), token) })
		},
	}
}

func (a *app) gen(generator mutate.Generator, token mutate.Token) error {
	program, err := generator.Program(token)
	if err != nil {
		return err
	}
	result := struct {
		Token  string `json:"token"`
		Source string `json:"source"`
	}{token.String(), program.Source}
	return show(a, result, func(w io.Writer) { fmt.Fprint(w, program.Source) })
}
