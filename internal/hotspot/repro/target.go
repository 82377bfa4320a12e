package repro

import (
	"context"
	"errors"

	"github.com/coldcall/coldcall/internal/finding"
	"github.com/coldcall/coldcall/internal/hotspot"
	"github.com/coldcall/coldcall/internal/plan"
	"github.com/coldcall/coldcall/internal/target"
)

// Target is a JDK as a finding.Reproducer.
type Target struct{ *hotspot.Target }

func (t Target) Reproduce(ctx context.Context, f *finding.Finding) ([]target.File, error) {
	return Files(ctx, t.Target, f)
}

func (Target) NeedsDriver(p plan.Plan) bool { return NeedsWhiteBox(p) }

func (Target) PlainForms(c target.Case) []finding.PlainForm { return PlainForms(c) }

func (t Target) ScriptShows(ctx context.Context, f *finding.Finding) (bool, error) {
	files, err := t.Reproduce(ctx, f)
	if err != nil {
		return false, err
	}
	status, output, err := Try(ctx, files, t.Info().Home)
	if err == nil && status == Unsure {
		err = errors.New(output)
	}
	return status == Failed, err
}

func (t Target) Jtreg(ctx context.Context, f *finding.Finding, trackerID string) ([]target.File, error) {
	return Jtreg(ctx, t.Target, f, TestOptions{Bug: trackerID, Summary: f.Signature})
}
