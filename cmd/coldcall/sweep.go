package main

import (
	"context"
	"errors"
	"sync/atomic"

	"github.com/spf13/cobra"

	"github.com/coldcall/coldcall/internal/badinput"
	"github.com/coldcall/coldcall/internal/command/explain"
	"github.com/coldcall/coldcall/internal/command/study"
	"github.com/coldcall/coldcall/internal/command/sweep"
	"github.com/coldcall/coldcall/internal/format"
	"github.com/coldcall/coldcall/internal/output"
)

// sweepFlags are those of both sweeps.
type sweepFlags struct {
	methodFlags
	deopt, expectNoAlloc bool
	svg                  string
}

func (f *sweepFlags) addTo(command *cobra.Command) {
	f.methodFlags.addTo(command)
	command.Flags().BoolVar(&f.deopt, "deopt", false, "throw the compiled code away, and then warm up and compile again")
	command.Flags().BoolVar(&f.expectNoAlloc, "expect-no-alloc", false, "exit with status 1 if any point allocates")
	command.Flags().StringVar(&f.svg, "svg", "", "also write a chart to `FILE`")
}

// swept is the result of either sweep.
type swept interface {
	Text() string
	SVG() ([]byte, error)
	Summary() sweep.Outcome
}

func runSweep[T swept](ctx context.Context, a *app, f sweepFlags, file string, run func(context.Context, sweep.Request) (T, error)) error {
	subject, err := a.studyRequest(f.methodFlags, file)
	if err == nil && f.svg != "" {
		err = output.CheckPage(f.svg)
	}
	if err != nil {
		return err
	}
	var done atomic.Int64
	report, stop := a.reportProgress("compiling " + file)
	progress := func() { report(format.Count(int(done.Add(1)), "experiment")) }
	result, err := run(ctx, sweep.Request{Request: subject, Deopt: f.deopt, Jobs: a.jobs, Progress: progress})
	stop()
	if err != nil {
		return a.bugIfCrashed(err)
	}
	// The table comes first, so that a bad path for the chart loses nothing.
	err = show(a, result, printing(result.Text))
	if f.svg != "" {
		if svg, drawErr := result.SVG(); drawErr != nil {
			err = errors.Join(err, drawErr)
		} else if writeErr := output.WritePage(f.svg, svg); writeErr != nil {
			err = errors.Join(err, badinput.Errorf("--svg: %w", writeErr))
		}
	}
	outcome := result.Summary()
	if f.expectNoAlloc && outcome.Allocates {
		a.log.Error().Msg("the method allocates, against --expect-no-alloc")
	}
	return bugIf(outcome.Interpreter == study.Differs || f.expectNoAlloc && outcome.Allocates, err)
}

func (a *app) sweepCommand() *cobra.Command {
	command := &cobra.Command{
		Use:   "sweep",
		Short: "Find the cliffs in a method's warm-up or call depth",
		Args:  cobra.NoArgs,
		RunE:  func(*cobra.Command, []string) error { return badinput.Errorf("name a sweep: warmup or depth") },
	}
	command.AddCommand(a.sweepWarmupCommand(), a.sweepDepthCommand())
	return command
}

func (a *app) sweepWarmupCommand() *cobra.Command {
	var f sweepFlags
	var counts []int
	command := &cobra.Command{
		Use:   "warmup FILE.java|JAR|jdk --method METHOD",
		Short: "Find what depends on the warm-up",
		Long: `For each count of warm-up calls, from a fresh state, compiles the method once and measures its
allocation, its deoptimizations and its inline decisions. Without --warmups, it searches from 1 to
20,000 for the counts at which they flip. The program runs with your rights.`,
		Example: `  coldcall sweep warmup Main.java --method Main::area --target jdk
  coldcall sweep warmup Main.java --method area --target jdk --warmups 1400,2000 --expect-no-alloc`,
		Args: cobra.ExactArgs(1),
		RunE: func(command *cobra.Command, args []string) error {
			return runSweep(command.Context(), a, f, args[0], func(ctx context.Context, request sweep.Request) (*sweep.Warmups, error) {
				return sweep.Warmup(ctx, request, counts)
			})
		},
	}
	f.addTo(command)
	command.Flags().IntSliceVar(&counts, "warmups", nil, "measure just these `COUNTS`, with commas between them")
	return command
}

func (a *app) sweepDepthCommand() *cobra.Command {
	var f sweepFlags
	var options sweep.DepthOptions
	command := &cobra.Command{
		Use:   "depth FILE.java|JAR|jdk --method METHOD",
		Short: "Find the inline-depth cliff",
		Long: `Puts ever more callers above the method, compiles the outermost, and measures allocation and throughput.
It names the first call that is cut and the limit responsible, and shows how far the cliff moves with
a higher limit and with --force. The program runs with your rights.`,
		Example: `  coldcall sweep depth Main.java --method Main::measure --target jdk --force Main::sum --svg depth.svg`,
		Args:    cobra.ExactArgs(1),
		RunE: func(command *cobra.Command, args []string) error {
			return runSweep(command.Context(), a, f, args[0], func(ctx context.Context, request sweep.Request) (*sweep.Depths, error) {
				return sweep.Depth(ctx, request, options)
			})
		},
	}
	f.addTo(command)
	flags := command.Flags()
	flags.IntVar(&options.Callers, "callers", sweep.DefaultCallers, "go up to `N` callers")
	flags.IntVar(&options.Warmup, "warmup", explain.DefaultWarmup, "make `N` calls before each compilation")
	flags.IntVar(&options.Limit, "limit", 0, "try `N` for the limit responsible (default twice its value)")
	flags.StringArrayVar(&options.Force, "force", nil, "try `METHOD` forced as by @ForceInline; it may end in *; repeatable")
	return command
}
