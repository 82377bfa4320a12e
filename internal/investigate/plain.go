package investigate

import (
	"context"
	"slices"

	"github.com/coldcall/coldcall/internal/finding"
	"github.com/coldcall/coldcall/internal/java"
	"github.com/coldcall/coldcall/internal/plan"
	"github.com/coldcall/coldcall/minimize"
	"github.com/coldcall/coldcall/oracle"
)

// withoutWhiteBox looks for a form of the finding that plain flags and a driver in main can run.
func (s *shrinking) withoutWhiteBox(ctx context.Context, small *oracle.Finding) (*oracle.Finding, error) {
	if s.reproducer == nil || small.Failures == 0 || !small.Case.Program.HasSource() {
		return small, nil
	}
	for _, form := range s.plainForms(small.Case) {
		if s.search.Err() != nil {
			break
		}
		c, fails, err := s.tidiestForm(ctx, form, small.Case.Program.Source)
		if err != nil {
			return nil, err
		} else if !fails {
			continue
		}
		plain, err := s.shrinkPlain(ctx, c, small.Blame)
		if err != nil {
			return nil, err
		}
		if plain != nil && plain.Rate() >= small.Rate() {
			blame := *small.Blame
			blame.Decisions = plain.Case.Plan.Decisions
			if c.Program.Source != plain.Case.Program.Source {
				// Only a thorough search renames methods, but any may inline a call.
				left := inlinedSites(plain.Tree)
				blame.Calls = slices.DeleteFunc(slices.Clone(blame.Calls), func(site plan.Site) bool { return s.Thorough || !slices.Contains(left, site) })
			}
			plain.Signature, plain.Blame = small.Signature, &blame
			return plain, nil
		}
	}
	return small, nil
}

// plainForms ends with the likeliest form under other seeds, if the failure needs a stress flag.
func (b *bench) plainForms(c oracle.Case) []finding.PlainForm {
	forms := b.reproducer.PlainForms(c)
	isStressed := slices.ContainsFunc(b.target.Space().Knobs, func(k plan.Knob) bool {
		_, isSet := c.Plan.Setting(k.Name)
		return isSet && k.Kind == plan.StressFlag
	})
	for n := 1; isStressed && len(forms) > 0 && n <= plan.OtherSeeds; n++ {
		form := forms[0]
		form.Plan.Seed = c.Plan.OtherSeed(n)
		forms = append(forms, form)
	}
	return forms
}

// tidiestForm tries a form, and if that fails, the same with its shorter source.
func (s *shrinking) tidiestForm(ctx context.Context, form finding.PlainForm, before string) (_ oracle.Case, fails bool, err error) {
	c, bare := form.Case, form.Case
	c.Program.Source, bare.Program.Source = reprinted(c.Program.Source, before), reprinted(form.BareSource, before)
	if fails, err = s.failsFresh(ctx, c); err != nil || !fails || form.BareSource == form.Program.Source {
		return c, fails, err
	}
	if alsoFails, err := s.failsFresh(ctx, bare); err != nil || alsoFails {
		return bare, true, err
	}
	return c, true, nil
}

// reprinted lays out a source that has changed, if it is in the subset.
func reprinted(source, before string) string {
	file, err := java.Parse(finding.SourceFile, source)
	if err != nil || source == before {
		return source
	}
	return java.Print(file)
}

func (s *shrinking) shrinkPlain(ctx context.Context, c oracle.Case, blame *finding.Blame) (*oracle.Finding, error) {
	stillPlain := func(ctx context.Context, c oracle.Case) (bool, error) {
		if s.reproducer.NeedsDriver(c.Plan) {
			return false, nil
		}
		return s.failsForCause(ctx, c, blame)
	}
	if fails, err := stillPlain(ctx, c); err != nil || !fails {
		return nil, err
	}
	options := s.minimizeOptions()
	if !s.Thorough {
		// Only WhiteBox's plan needed a driver method of one name and type, and not all that a form adds is needed.
		options.Steps = []string{"unused", "statements", "unwrap", "inline", "results", "parameters", "folding", "parentheses"}
	}
	before := c.Program.Source
	c, err := best(minimize.Case(s.search, c, stillPlain, options))
	if err != nil {
		return nil, err
	}
	c.Program.Source = reprinted(c.Program.Source, before)
	return s.verify(ctx, c)
}

// failsForCause also requires that the blamed switch still removes the failure.
func (b *bench) failsForCause(ctx context.Context, c oracle.Case, blame *finding.Blame) (bool, error) {
	fails, err := b.failsFresh(ctx, c)
	if err != nil || !fails || len(blame.Switches) == 0 {
		return fails, err
	}
	for _, sw := range b.target.Space().SwitchesOf(c.Plan.Compiler) {
		if sw.Name == blame.Switches[0] {
			c.Plan = c.Plan.Without(sw)
			fails, err = b.failsFresh(ctx, c)
			return !fails, err
		}
	}
	return true, nil
}
