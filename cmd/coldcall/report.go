package main

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"syscall"
	"time"

	"github.com/spf13/cobra"

	"github.com/coldcall/coldcall/internal/badinput"
	"github.com/coldcall/coldcall/internal/campaign"
	"github.com/coldcall/coldcall/internal/command/report"
	"github.com/coldcall/coldcall/internal/output"
	"github.com/coldcall/coldcall/internal/store"
)

const reportName = "report.html"

func (a *app) reportCommand() *cobra.Command {
	var out string
	command := &cobra.Command{
		Use:   "report",
		Short: "Write the work folder as one HTML page",
		Long: `Writes a page that needs no other file and no network: throughput, features and distinct bugs over time,
inline depths, refusal reasons, and each bug with its program and inline tree. It works beside a running campaign.`,
		Example: "  coldcall report\n  coldcall report --workdir all --out monday.html",
		Args:    cobra.NoArgs,
		RunE: func(*cobra.Command, []string) error {
			return a.withStore(store.Open, func(store *store.Store) error { return a.writeReport(store, out) })
		},
	}
	command.Flags().StringVarP(&out, "out", "o", "", "write the page to `FILE`, or to stdout for - (default "+reportName+" in --workdir, or here if that is read-only or full)")
	return command
}

func (a *app) writeReport(folder *store.Store, out string) error {
	page, err := report.Gather(folder, time.Now())
	if err != nil {
		return err
	}
	html, err := page.HTML()
	if err != nil {
		return err
	}
	if out == "-" {
		_, err := a.stdout.Write(html)
		return err
	}
	if out != "" {
		err = output.WritePage(out, html)
	} else {
		out, err = a.writeOwnReport(html)
	}
	if errors.Is(err, syscall.ENOSPC) {
		return fmt.Errorf("%w: name a file on another with --out (%w)", store.ErrDiskFull, err)
	} else if err != nil {
		return &badinput.Error{Cause: err}
	}
	result := struct {
		File string `json:"file"`
		Bugs int    `json:"bugs"`
	}{out, len(page.Bugs)}
	return show(a, result, func(w io.Writer) { fmt.Fprintln(w, out) })
}

// writeOwnReport writes to the work folder, or to the current one if it cannot.
func (a *app) writeOwnReport(html []byte) (string, error) {
	path := filepath.Join(a.workdir, reportName)
	// A work folder of format 1 may hold a page without a checksum.
	if old, _ := os.ReadFile(path); bytes.Contains(old, []byte("<title>coldcall: ")) && !bytes.Contains(old, []byte(output.SealStart)) {
		_ = os.Truncate(path, 0) // WritePage says what is wrong.
	}
	err := output.WritePage(path, html)
	if _, failed := errors.AsType[syscall.Errno](err); failed {
		return reportName, output.WritePage(reportName, html)
	}
	return path, err
}

func addHTTPFlag(command *cobra.Command, address *string) {
	command.Flags().StringVar(address, "http", "", "serve a live report, and Prometheus metrics at /metrics, on `ADDR`: HOST:PORT, or :PORT for loopback")
}

// serveLive serves the campaign at the address of --http, if there is one, until stop is called.
func (a *app) serveLive(address string, store *store.Store, campaign *campaign.Campaign) (stop func(), err error) {
	if address == "" {
		return func() {}, nil
	}
	server, err := report.Serve(address, store, campaign.Status)
	if err != nil {
		return nil, err
	}
	a.log.Info().Str("url", server.URL()).Msg("serving the live report")
	if !server.IsPrivate() {
		a.log.Warn().Msg("whoever can reach that address can read the findings")
	}
	return server.Close, nil
}
