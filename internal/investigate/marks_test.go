package investigate

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/coldcall/coldcall/internal/finding"
	"github.com/coldcall/coldcall/internal/store"
	"github.com/coldcall/coldcall/oracle"
)

// failure is what minimizing has left of one.
type failure struct {
	token, switches, exception, source string
}

func (c failure) finding(n int) *oracle.Finding {
	f := &oracle.Finding{ID: fmt.Sprintf("%04x", n), Kind: oracle.WrongResult, Blame: &oracle.Blame{Switches: strings.Fields(c.switches)}}
	f.Blame.Narrow = f.Blame.Switches[0] == "narrow"
	f.Case.Token, f.Case.Program.Source, f.Actual.Exception = c.token, c.source+";", c.exception
	if c.token == "" || !f.Blame.Narrow {
		f.Blame.Constructs = ConstructsOf(f)
	}
	f.Signature = oracle.Sign(f)
	small := *f
	small.Reduction, f.Minimized = &finding.Reduction{Complete: true}, &small
	return f
}

func TestAMarkCoversOneBug(t *testing.T) {
	const thrown = "java.lang.NullPointerException"
	for name, c := range map[string]struct {
		marked, other failure
		same          bool
	}{
		"other text":               {failure{switches: "narrow b", source: "a = 1"}, failure{switches: "narrow b", source: "b = 2 + c"}, true},
		"cut into methods":         {failure{switches: "broad b"}, failure{switches: "broad b inlining"}, true},
		"generated, with leftover": {failure{switches: "narrow b c"}, failure{token: "t", switches: "narrow b c", source: "instanceof"}, true},
		"a user's of a generated":  {failure{token: "t", switches: "narrow b c", source: "null"}, failure{switches: "narrow b c", source: "null"}, true},
		"one more switch":          {failure{switches: "narrow b"}, failure{switches: "narrow b c"}, false},
		"generated, one more":      {failure{token: "t", switches: "narrow b"}, failure{token: "t", switches: "narrow b c"}, false},
		"generated, one fewer":     {failure{token: "t", switches: "narrow b c"}, failure{token: "t", switches: "narrow b"}, false},
		"an exception":             {failure{switches: "narrow"}, failure{switches: "narrow", exception: thrown}, false},
		"one more construct":       {failure{switches: "broad", source: "null"}, failure{switches: "broad", source: "null catch"}, false},
		"a construct, if narrow":   {failure{switches: "narrow"}, failure{switches: "narrow", source: "synchronized"}, false},
	} {
		t.Run(name, func(t *testing.T) {
			folder, err := store.Create(t.TempDir())
			if err != nil {
				t.Fatal(err)
			}
			defer folder.Close()
			marks, marked, other := &Marks{Store: folder}, c.marked.finding(1), c.other.finding(2)
			for _, err := range []error{folder.Add(marked), folder.Mark(marked.ID, store.Ignored, "", time.Now()), marks.File(t.Context(), nil, other)} {
				if err != nil {
					t.Fatal(err)
				}
			}
			bugs, err := folder.Bugs(store.Query{})
			isNew := slices.ContainsFunc(bugs, func(b store.Bug) bool { return b.ID == other.ID && b.State == store.New })
			if err != nil || isNew == c.same || (len(bugs) == 1) != c.same {
				t.Errorf("got %+v, %v", bugs, err)
			}
		})
	}
}
