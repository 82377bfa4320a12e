package triage

import (
	"context"
	"errors"
	"slices"
	"strings"

	"github.com/coldcall/coldcall/internal/finding"
	"github.com/coldcall/coldcall/oracle"
)

// Bisection is where a bug begins and ends among ordered builds. Each is an index of theirs, or -1.
type Bisection struct {
	FirstBad, FirstFixed int
	// Tried has a cell for each build, which is nil if the search did not need it.
	Tried []*Cell
}

// Bisect takes it that the builds which fail stand together. It opens a build only to try it.
func Bisect(ctx context.Context, f *finding.Finding, builds []oracle.Config, progress func(build int)) (Bisection, error) {
	tried := make([]*Cell, len(builds))
	own := slices.IndexFunc(builds, func(c oracle.Config) bool { return strings.HasSuffix(c.Target, f.Target.Home) })
	first, fixed, err := search(len(builds), own, func(i int) (oracle.Verdict, error) {
		progress(i)
		target, err := oracle.Open(ctx, builds[i])
		if err != nil {
			return "", err
		}
		cell, err := recheck(ctx, f, target)
		tried[i] = &cell
		return cell.Verdict, errors.Join(err, target.Close())
	})
	return Bisection{first, fixed, tried}, err
}

// search passes over the builds that cannot run the case. likely is one to try first, or -1.
func search(count, likely int, try func(int) (oracle.Verdict, error)) (firstBad, firstFixed int, err error) {
	verdicts := make([]oracle.Verdict, count)
	verdictOf := func(i int) oracle.Verdict {
		if verdicts[i] == "" && err == nil {
			verdicts[i], err = try(i)
		}
		return verdicts[i]
	}
	order := middleFirst(count)
	if likely >= 0 {
		order = slices.Insert(order, 0, likely)
	}
	at := slices.IndexFunc(order, func(i int) bool { return verdictOf(i).Failed() })
	if at < 0 {
		return -1, -1, err
	}
	// edge returns the last build that fails, and the first that passes or -1, of some that lead away from a bad one.
	edge := func(away []int) (bad, good int) {
		for bad, good = order[at], -1; len(away) > 0 && err == nil; {
			switch middle := len(away) / 2; {
			case verdictOf(away[middle]).Failed():
				bad, away = away[middle], away[middle+1:]
			case verdicts[away[middle]] == oracle.Invalid:
				away = slices.Delete(away, middle, middle+1)
			default:
				good, away = away[middle], away[:middle]
			}
		}
		return bad, good
	}
	all := slices.Sorted(slices.Values(middleFirst(count)))
	earlier := slices.Clone(all[:order[at]])
	slices.Reverse(earlier)
	firstBad, _ = edge(earlier)
	_, firstFixed = edge(all[order[at]+1:])
	return firstBad, firstFixed, err
}

// middleFirst orders the numbers below count so that each halves the widest gap.
func middleFirst(count int) (order []int) {
	for gaps := [][2]int{{0, count}}; len(gaps) > 0; gaps = gaps[1:] {
		if from, to := gaps[0][0], gaps[0][1]; from < to {
			middle := (from + to) / 2
			order, gaps = append(order, middle), append(gaps, [2]int{from, middle}, [2]int{middle + 1, to})
		}
	}
	return order
}
