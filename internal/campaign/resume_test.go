package campaign

import (
	"strings"
	"testing"

	"github.com/rs/zerolog"

	"github.com/coldcall/coldcall/oracle"
)

// renamed is a backend that passes for a JDK.
type renamed struct {
	oracle.Backend
	info oracle.TargetInfo
}

func (r renamed) Info() oracle.TargetInfo { return r.info }

func TestAChangedJDKIsNoticed(t *testing.T) {
	store := newStore(t)
	for _, run := range []struct {
		home, build string
		warns       bool
	}{{"/jdk", "a", false}, {"/jdk", "a", false}, {"/jdk", "b", true}, {"/jdk", "b", false}, {"/moved", "b", false}, {"/upgraded", "c", true}, {oracle.Builtin, "", false}} {
		var log strings.Builder
		target := oracle.New(renamed{openBuiltin(t).Backend(), oracle.TargetInfo{Home: run.home, Build: run.build}})
		campaign, err := New(t.Context(), Config{Targets: []*oracle.Target{target}, Store: store, Log: zerolog.New(&log)})
		if err == nil {
			err = campaign.checkpoint(false)
		}
		if err != nil || strings.Contains(log.String(), "the JDK has changed") != run.warns {
			t.Errorf("%+v: logged %q, %v", run, &log, err)
		}
	}
}
