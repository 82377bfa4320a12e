package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"time"

	"github.com/spf13/cobra"

	"github.com/coldcall/coldcall/internal/badinput"
	"github.com/coldcall/coldcall/internal/campaign"
	"github.com/coldcall/coldcall/internal/command/cluster"
	"github.com/coldcall/coldcall/internal/format"
	"github.com/coldcall/coldcall/internal/plan"
	"github.com/coldcall/coldcall/internal/store"
	"github.com/coldcall/coldcall/oracle"
)

func (a *app) clusterCommand() *cobra.Command {
	var server cluster.Server
	command := &cobra.Command{
		Use:   "cluster",
		Short: "Run one campaign on many machines, through NATS JetStream",
		Long: `One coordinator (serve) keeps the work folder, and any number of workers (work) run its programs.
They meet on your own NATS server, which nats-server -js starts. Any of them may be killed and started again.
Whoever can publish to that server can run code on the workers and the coordinator.`,
		Example: `  coldcall cluster serve --url nats://farm:4222 --target jdk
  coldcall cluster work --url nats://farm:4222`,
		Args: cobra.NoArgs,
		RunE: func(command *cobra.Command, _ []string) error { return command.Help() },
	}
	flags := command.PersistentFlags()
	flags.StringVar(&server.URL, "url", "", "the NATS server's `URL`, with USER:PASSWORD@ or TOKEN@ if it needs them (default $NATS_URL, else "+cluster.DefaultURL+")")
	flags.StringVar(&server.Credentials, "creds", "", "a NATS credentials `FILE`")
	flags.StringVar(&server.Authority, "tls-ca", "", "require TLS, and trust the certificates in `FILE`")
	flags.StringVar(&server.Certificate, "tls-cert", "", "the `FILE` of a client certificate")
	flags.StringVar(&server.Key, "tls-key", "", "the `FILE` of that certificate's key")
	flags.StringVar(&server.Name, "name", "default", "the cluster's `NAME`, which tells it from others on the same server")
	command.MarkFlagsRequiredTogether("tls-cert", "tls-key")
	command.AddCommand(a.serveCommand(&server), a.workCommand(&server))
	return command
}

func (a *app) withLink(ctx context.Context, server cluster.Server, use func(*cluster.Link) error) error {
	server.URL = cmp.Or(server.URL, os.Getenv("NATS_URL"), cluster.DefaultURL)
	link, err := cluster.Connect(ctx, server, a.log)
	if err != nil {
		return err
	}
	defer link.Close()
	return use(link)
}

func (a *app) serveCommand(server *cluster.Server) *cobra.Command {
	var config campaign.Config
	var pace cluster.Pace
	var httpAddress string
	command := &cobra.Command{
		Use:   "serve",
		Short: "Queue seed ranges, and gather and minimize the findings",
		Long: `Runs or resumes a campaign in --workdir, as fuzz does, but leaves its programs to the workers.
They get the seed, policy, compiler, flags and faults from here, and need the same build of the target.`,
		Example: "  coldcall cluster serve --url tls://farm:4222 --creds farm.creds --target jdk --duration 60h --http :8080",
		Args:    cobra.NoArgs,
		RunE: func(command *cobra.Command, _ []string) error {
			if err := errors.Join(checkBounds(command, config.Programs, config.Duration), pace.Check()); err != nil {
				return err
			}
			config.Policy, config.Flags, config.Seed, config.AnySeed = a.policyOr(plan.Stress), a.jvmFlags, a.seed, !a.seedGiven
			config.Jobs, config.Log = a.jobs, a.log
			return a.withLink(command.Context(), *server, func(link *cluster.Link) error {
				return a.withTarget(command.Context(), func(target *oracle.Target) error {
					config.Targets = []*oracle.Target{target}
					config.Delegate = cluster.Coordinate(link, config, pace)
					return a.serve(command.Context(), config, httpAddress)
				})
			})
		},
	}
	flags := command.Flags()
	flags.DurationVar(&config.Duration, "duration", 0, "stop after this long, such as 90s or 8h")
	flags.IntVar(&config.Programs, "programs", 0, "stop after `N` more programs")
	flags.IntVar(&config.Plans, "plans", 0, "try `N` plans on each program (default: what suits the target)")
	flags.BoolVar(&config.NoFeedback, "no-feedback", false, "draw every program from the seed alone")
	flags.BoolVar(&config.NoMinimize, "no-minimize", false, "store findings as they are")
	flags.IntVar(&pace.RangeSize, "range", 32, "put `N` programs in each seed range")
	flags.DurationVar(&pace.Lease, "lease", time.Minute, "give a range to another worker when its own has been silent for this long")
	addHTTPFlag(command, &httpAddress)
	return command
}

func (a *app) serve(ctx context.Context, config campaign.Config, httpAddress string) error {
	return a.withStore(store.Create, func(folder *store.Store) error {
		config.Store = folder
		s, err := a.runCampaign(ctx, config, httpAddress)
		if s.Findings == nil || err != nil && s.Programs == 0 {
			return err
		}
		err = errors.Join(err, show(a, s.Status, func(w io.Writer) {
			fmt.Fprintf(w, "Seed %d: workers ran %s and %s in %s (%d invalid; %d in all runs).\n", s.Seed,
				format.Count(s.Programs, "program"), format.Count(s.Checks, "check"), format.Seconds(s.Seconds), s.InvalidPrograms, s.TotalPrograms)
			for _, failure := range cluster.Failures(s.Seed, s.Events) {
				fmt.Fprintln(w, failure)
			}
			a.printFindings(w, s)
		}))
		return bugIf(s.HasNew(), err)
	})
}

func (a *app) workCommand(server *cluster.Server) *cobra.Command {
	var options cluster.WorkOptions
	command := &cobra.Command{
		Use:   "work",
		Short: "Run a coordinator's seed ranges",
		Long: `Waits for a coordinator, and runs its seed ranges until its run reaches a bound. A worker stores nothing.
For a campaign on a JDK it uses --target, or else JAVA_HOME or the java on PATH.`,
		Example: "  coldcall cluster work --url tls://farm:4222 --creds farm.creds --target /opt/jdk21 --jobs 8",
		Args:    cobra.NoArgs,
		RunE: func(command *cobra.Command, _ []string) error {
			target, err := a.targetConfig()
			if err = errors.Join(err, checkBounds(command, 0, options.Duration)); err != nil {
				return err
			}
			for _, flag := range []string{"seed", "policy", "compiler", "jvm-flag", "fault"} {
				if command.Flags().Changed(flag) {
					a.log.Warn().Msgf("--%s has no effect here: a worker gets it from cluster serve", flag)
				}
			}
			if options.Jobs = a.jobs; len(a.targets) > 0 {
				options.Target = target.Target
			}
			return a.withLink(command.Context(), *server, func(link *cluster.Link) error { return a.work(command.Context(), link, options) })
		},
	}
	command.Flags().DurationVar(&options.Duration, "duration", 0, "stop after this long, such as 90s or 8h")
	command.Flags().BoolVar(&options.Isolate, "isolate", false, "start a fresh JVM for every run")
	return command
}

func (a *app) work(ctx context.Context, link *cluster.Link, options cluster.WorkOptions) error {
	worker := cluster.NewWorker(link, options)
	stop := a.showProgress(func() progress { return status(worker.Tally().String()) })
	err := worker.Work(ctx)
	stop()
	tally := worker.Tally()
	if err != nil && tally.Ranges == 0 {
		return err
	}
	return errors.Join(err, show(a, tally, func(w io.Writer) { fmt.Fprintf(w, "Sent %s.\n", tally) }))
}

// checkBounds refuses a bound that was given as zero, which would mean none.
func checkBounds(command *cobra.Command, programs int, duration time.Duration) error {
	if command.Flags().Changed("programs") && programs < 1 || command.Flags().Changed("duration") && duration <= 0 {
		return badinput.Errorf("--programs and --duration must be positive: leave them out for no bound")
	}
	return nil
}
