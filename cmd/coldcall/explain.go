package main

import (
	"errors"
	"fmt"
	"io"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"github.com/coldcall/coldcall/internal/command/explain"
	"github.com/coldcall/coldcall/internal/command/study"
	"github.com/coldcall/coldcall/internal/plan"
	"github.com/coldcall/coldcall/internal/source"
	"github.com/coldcall/coldcall/internal/target"
)

// methodFlags name the method that explain and sweep study.
type methodFlags struct {
	method, driver, call, classpath string
	tiered                          bool
}

func (f *methodFlags) addTo(command *cobra.Command) {
	flags := command.Flags()
	flags.StringVar(&f.method, "method", "", "the `METHOD` to compile: f, Main::f or Main::f(int)")
	flags.StringVar(&f.driver, "driver", "", "a static `METHOD` with no parameter or one int that calls it (default: the method itself)")
	flags.StringVar(&f.call, "call", "", "a Java `EXPRESSION` in the int n that calls it, in place of a driver")
	flags.StringVar(&f.classpath, "classpath", "", "the jars and folders that the file needs, as a `PATH` list")
	flags.BoolVar(&f.tiered, "tiered", true, "profile at level 3; with --tiered=false, in the interpreter")
	cobra.CheckErr(command.MarkFlagRequired("method"))
}

func (a *app) studyRequest(f methodFlags, file string) (study.Request, error) {
	config, err := a.targetConfig()
	if err != nil {
		return study.Request{}, err
	}
	var program target.Program
	library := ""
	switch {
	case file == study.InJDK && !isFolder(file):
		library = study.InJDK
	case filepath.Ext(file) == ".jar" || isFolder(file):
		library, err = filepath.Abs(file)
		f.classpath = strings.TrimSuffix(library+string(filepath.ListSeparator)+f.classpath, string(filepath.ListSeparator))
	default:
		program, err = source.Read(file)
	}
	if err == nil {
		program.Classpath, err = source.Classpath(f.classpath)
	}
	if library != "" && len(a.targets) == 0 {
		config.Target = "jdk"
	}
	request := study.Request{
		Target: config.Target, Faults: config.Faults, Compiler: plan.Compiler(config.Compiler), Flags: config.Flags,
		Program: program, Method: f.method, Driver: f.driver, Library: library, Call: f.call, Untiered: !f.tiered, Policy: a.policyOr(plan.Default), Seed: a.seed,
	}
	if request.Policy == plan.Stress {
		a.announceSeed()
	}
	return request, err
}

// bugIfCrashed reports the death of the compiler under test as a bug, and no failure of coldcall's.
func (a *app) bugIfCrashed(err error) error {
	if errors.Is(err, target.ErrCrashed) {
		a.log.Error().Msg(err.Error() + "; run coldcall check on the program to keep the crash")
		return errBug
	}
	return err
}

func (a *app) explainCommand() *cobra.Command {
	var f methodFlags
	var warmup int
	var differences []string
	var dot bool
	command := &cobra.Command{
		Use:   "explain FILE.java|JAR|jdk --method METHOD",
		Short: "Show a method's inline tree, with reasons",
		Long: `Warms the method up, compiles it once, and shows each call that the compiler met: whether it was
inlined, why, and what would change a refusal. It also says why each allocation stays. The program
runs with your rights.`,
		Example: `  coldcall explain Main.java --method Main::area --target jdk
  coldcall explain benchmarks.jar --method ParserBench.parse
  coldcall explain jdk --method 'java.lang.String::indexOf(int)'
  coldcall explain Main.java --method walk --driver drive --target jdk --dot | dot -Tsvg > tree.svg
  coldcall explain Main.java --method area --target jdk --warmup 1400 --diff warmup=2000`,
		Args: cobra.ExactArgs(1),
		RunE: func(command *cobra.Command, args []string) error {
			subject, err := a.studyRequest(f, args[0])
			if err != nil {
				return err
			}
			request := explain.Request{Request: subject, Warmup: warmup}
			if len(differences) > 0 {
				c, err := explain.Compare(command.Context(), request, differences)
				if err != nil {
					return a.bugIfCrashed(err)
				}
				return bugIf(c.Agreement() == study.Differs, show(a, c, printing(c.Text)))
			}
			x, err := explain.Run(command.Context(), request)
			if err != nil {
				return a.bugIfCrashed(err)
			}
			text := x.Text
			if dot {
				text = x.Dot
			}
			return bugIf(x.Interpreter == study.Differs, show(a, x, printing(text)))
		},
	}
	f.addTo(command)
	command.Flags().IntVar(&warmup, "warmup", explain.DefaultWarmup, "make `N` calls before the compilation")
	command.Flags().StringArrayVar(&differences, "diff", nil, "compare with a run that has `KEY=VALUE`: warmup, policy, seed, compiler, target or jvm-flag; repeatable")
	command.Flags().BoolVar(&dot, "dot", false, "print the tree for Graphviz")
	command.MarkFlagsMutuallyExclusive("dot", "diff")
	return command
}

func printing(text func() string) func(io.Writer) {
	return func(w io.Writer) { fmt.Fprint(w, text()) }
}
