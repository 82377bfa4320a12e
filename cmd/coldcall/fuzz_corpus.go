package main

import (
	"context"
	"fmt"
	"io"
	"path/filepath"
	"strings"

	"github.com/coldcall/coldcall/internal/campaign"
	"github.com/coldcall/coldcall/internal/command/check"
	"github.com/coldcall/coldcall/internal/format"
	"github.com/coldcall/coldcall/oracle"
)

// maxWaitingNamed bounds the files that the text names only because the run was too short for them.
const maxWaitingNamed = 5

// corpusSummary says what became of each Java file of --corpus.
type corpusSummary struct {
	Files   int `json:"files"`
	Used    int `json:"used"`
	Mutated int `json:"mutated"`
	// Unused are the files that are not in Used, and Unmutated those in Used that are not in Mutated.
	Unused    []fileCause `json:"unused"`
	Unmutated []fileCause `json:"unmutated"`
	// paths are those of the campaign's programs.
	paths []string
}

type fileCause struct {
	File  string `json:"file"`
	Cause string `json:"cause"`
}

// causeOf leaves out the file's name where the message starts with it.
func causeOf(path, message string) fileCause {
	if rest, ok := strings.CutPrefix(message, filepath.Base(path)); ok {
		if message = strings.TrimLeft(rest, ": "); strings.IndexAny(message, "123456789") == 0 {
			message = "line " + message
		}
	}
	return fileCause{path, message}
}

func (a *app) readCorpus(ctx context.Context, targets []*oracle.Target, dir string) ([]oracle.Program, *corpusSummary, error) {
	s := &corpusSummary{Unused: []fileCause{}, Unmutated: []fileCause{}}
	programs, err := check.ReadCorpus(ctx, targets, dir, a.jvmFlags, func(path string, unfit error) {
		if s.Files++; unfit == nil {
			s.paths = append(s.paths, path)
			return
		}
		a.log.Warn().Err(unfit).Msg("left out of the corpus")
		s.Unused = append(s.Unused, causeOf(path, unfit.Error()))
	})
	return programs, s, err
}

func (s *corpusSummary) add(uses []campaign.FileUse) {
	for i, use := range uses {
		switch {
		case use.Mutated:
			s.Used++
			s.Mutated++
		case use.Used:
			s.Used++
			s.Unmutated = append(s.Unmutated, causeOf(s.paths[i], use.Cause))
		default:
			s.Unused = append(s.Unused, causeOf(s.paths[i], use.Cause))
		}
	}
}

func (s *corpusSummary) print(w io.Writer) {
	fmt.Fprintf(w, "Corpus: %d of %s used, %d of them mutated.\n", s.Used, format.Count(s.Files, "file"), s.Mutated)
	printCauses(w, "not used", s.Unused)
	printCauses(w, "not mutated", s.Unmutated)
}

func printCauses(w io.Writer, title string, files []fileCause) {
	waiting := 0
	for _, f := range files {
		if f.Cause == campaign.NoTurn || f.Cause == campaign.NoMutantTurn {
			if waiting++; waiting > maxWaitingNamed {
				continue
			}
		}
		fmt.Fprintln(w, format.Printable(fmt.Sprintf("  %s: %s: %s", title, f.File, f.Cause)))
	}
	if waiting > maxWaitingNamed {
		fmt.Fprintf(w, "  %s: %d more that wait for their turn, which --json names\n", title, waiting-maxWaitingNamed)
	}
}
