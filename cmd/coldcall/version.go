package main

import (
	"cmp"
	"fmt"
	"io"
	"runtime"
	"runtime/debug"

	"github.com/spf13/cobra"

	"github.com/coldcall/coldcall/internal/store"
	"github.com/coldcall/coldcall/mutate"
)

// release is set by scripts/release, through the linker.
var release string

type version struct {
	// Version is the release, or else what Go has taken from the checkout's tag or commit.
	Version   string `json:"version"`
	Go        string `json:"go"`
	Platform  string `json:"platform"`
	Generator int    `json:"generator"`
	Format    int    `json:"format"`
}

func readVersion() version {
	v := version{"(devel)", runtime.Version(), runtime.GOOS + "/" + runtime.GOARCH, mutate.Version, store.Format}
	if build, ok := debug.ReadBuildInfo(); ok && build.Main.Version != "" {
		v.Version = build.Main.Version
	}
	v.Version = cmp.Or(release, v.Version)
	return v
}

func (v version) String() string {
	return fmt.Sprintf("%s (%s, %s; generator %d, store format %d)", v.Version, v.Go, v.Platform, v.Generator, v.Format)
}

func (a *app) versionCommand() *cobra.Command {
	return &cobra.Command{
		Use:     "version",
		Short:   "Print the versions of coldcall, its generator and its store",
		Long:    "A seed token needs the generator that made it. A work folder needs its own store format, or a later one.",
		Example: "  coldcall version --json",
		Args:    cobra.NoArgs,
		RunE: func(*cobra.Command, []string) error {
			v := readVersion()
			return show(a, v, func(w io.Writer) { fmt.Fprintln(w, "coldcall version", v) })
		},
	}
}
