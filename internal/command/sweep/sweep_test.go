package sweep

import (
	"context"
	"encoding/xml"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"pgregory.net/rapid"

	"github.com/coldcall/coldcall/internal/command/study"
	"github.com/coldcall/coldcall/internal/command/study/studytest"
	"github.com/coldcall/coldcall/internal/plan"
	"github.com/coldcall/coldcall/internal/target"
)

func warmups(t *testing.T, request study.Request, counts ...int) *Warmups {
	t.Helper()
	w, err := Warmup(t.Context(), Request{Request: request, Jobs: 2}, counts)
	if err != nil || w.Interpreter != study.Agrees {
		t.Fatal(w, err)
	}
	return w
}

// labels parses an SVG and returns its texts.
func labels(t *testing.T, draw func() ([]byte, error)) []string {
	t.Helper()
	svg, err := draw()
	if err != nil {
		t.Fatal(err)
	}
	var picture struct {
		Texts []string `xml:"text"`
	}
	if err := xml.Unmarshal(svg, &picture); err != nil {
		t.Fatal(err)
	}
	return picture.Texts
}

func TestAnAllocationComesBackAfterMoreWarmUp(t *testing.T) {
	for release, words := range map[string]string{"17.0.3": "executed < MinInliningThreshold times", "25.0.2": "low call site frequency"} {
		w := warmups(t, studytest.Request(t, release, "warmup", "Main::area", ""), 2000, 1400)
		if w.Points[0].BytesPerCall != 0 || w.Points[1].BytesPerCall != 24 || !w.Allocates || len(w.Flips) != 1 {
			t.Fatalf("%s:\n%s", release, w.Text())
		}
		if call := w.Flips[0].Decisions[0].Call(); call.Callee != "Main::audit" || call.Words != words || call.Reason != target.ReasonLowFrequency {
			t.Errorf("%s: the flip is put down to %+v", release, call)
		}
	}
}

func TestTheSearchFindsBothFlips(t *testing.T) {
	w := warmups(t, studytest.Request(t, "21.0.0", "warmup", "Main::area", ""))
	for _, want := range []string{
		"Flip from 999 to 1,000 calls: 24 to 0 bytes a call\n",
		"Flip from 1,499 to 1,500 calls: 0 to 24 bytes a call\n  Main::audit, line 11\n",
		`1,500: not inlined: low frequency ("low call site frequency")`,
		"Allocated after 1,500 to 20,000 calls:\n  Main$Box in Main::area, line 10: 24 bytes a call\n    it is passed to Main::audit",
	} {
		if !strings.Contains(w.Text(), want) {
			t.Errorf("no %q in:\n%s", want, w.Text())
		}
	}
	w.Method = "<a> & b"
	if texts := labels(t, w.SVG); !strings.HasPrefix(texts[0], w.Method) || !slices.Contains(texts, "1,000") {
		t.Errorf("the chart's texts are %q", texts)
	}
}

func TestTheSearchFindsAnyWideStretchExactly(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		from := rapid.IntRange(200, 9000).Draw(t, "from")
		to := from + from/2 + rapid.IntRange(0, 5000).Draw(t, "more")
		points, err := search(t.Context(), searchGrid(), func(_ context.Context, counts []int) (points []WarmupPoint, _ error) {
			for _, count := range counts {
				point := WarmupPoint{Warmup: count}
				if count < from || count >= to {
					point.BytesPerCall = 24
				}
				points = append(points, point)
			}
			return points, nil
		})
		var got []int
		for i := 1; i < len(points); i++ {
			if flips(points[i-1], points[i]) {
				got = append(got, points[i-1].Warmup, points[i].Warmup)
			}
		}
		if want := []int{from - 1, from, to - 1, to}; err != nil || !slices.Equal(got, want) {
			t.Fatalf("flips at %v, want %v; %v", got, want, err)
		}
	})
}

func TestMergedAllocationsAreEachExplained(t *testing.T) {
	var got []string
	for _, a := range warmups(t, studytest.Request(t, "21.0.0", "merge", "Main::walk", "Main::drive"), 5000).Points[0].Allocations {
		got = append(got, fmt.Sprintf("%s, line %d, %v bytes: %v", a.Class, a.Line, a.BytesPerCall, a.Escapes))
	}
	want := []string{"Main$Range, line 14, 12 bytes: [{merged Main::walk 20 }]", "Main$Range, line 16, 12 bytes: [{merged Main::walk 20 }]"}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("(-want +got):\n%s", diff)
	}
}

func TestTieringAndForcedDeoptimizationMoveTheFlips(t *testing.T) {
	request := studytest.Request(t, "21.0.0", "warmup", "area", "")
	// Twice 600 calls make a profile that C2 trusts.
	w, err := Warmup(t.Context(), Request{Request: request, Deopt: true}, []int{600})
	if err != nil || w.Allocates || !slices.Equal(w.Points[0].Deopts, []target.Event{{Name: "forced", Count: 1}}) {
		t.Errorf("with a deoptimization: %+v, %v", w, err)
	}
	request.Untiered = true
	if w := warmups(t, request, 1400); !w.Allocates {
		t.Errorf("the interpreter's profile is trusted after 1,400 calls:\n%s", w.Text())
	}
}

func TestTheDepthCliffMoves(t *testing.T) {
	request := Request{Request: studytest.Request(t, "11.0.1", "depth", "Main::measure", ""), Jobs: 2}
	d, err := Depth(t.Context(), request, DepthOptions{Callers: 6, Warmup: 6000, Force: []string{"sum", "via1"}})
	if err != nil {
		t.Fatal(err)
	}
	for _, want := range []string{
		`The cliff is at 6 callers: Main::sum, at depth 11, is not inlined: too deep ("inlining too deep").`,
		"The limit is MaxInlineLevel=9.",
		"With MaxInlineLevel=18, the cliff is at 15 callers, where Main::sum is cut",
		"With Main::sum, Main::via1 forced, the cliff is at 8 callers, where Main::via2 is cut",
		"Allocated under 6 callers:\n  Main$Point in Main::measure, line 13: 24 bytes a call\n    it is passed to Main::sum",
	} {
		if !strings.Contains(d.Text(), want) {
			t.Errorf("no %q in:\n%s", want, d.Text())
		}
	}
	for _, p := range d.Points {
		if speed := p.Throughput; speed.Min <= 0 || speed.Min > speed.Median || speed.Median > speed.Max {
			t.Errorf("%d callers: %+v", p.Callers, speed)
		}
	}
	if texts := labels(t, d.SVG); !slices.Contains(texts, "6") {
		t.Errorf("the chart's texts are %q", texts)
	}
}

func TestC1NamesTheLimitThatCuts(t *testing.T) {
	request := Request{Request: studytest.Request(t, "21.0.0", "depth", "measure", "")}
	request.Compiler = plan.C1
	d, err := Depth(t.Context(), request, DepthOptions{Callers: 1, Warmup: 100})
	if err != nil {
		t.Fatal(err)
	}
	if d.Limit == nil || d.Limit.Name != "C1InlineStackLimit" || *d.Moves[0].Cliff <= *d.Cliff {
		t.Errorf("raising the limit does not move the cliff:\n%s", d.Text())
	}
}

func TestAllocationFirstAppearsUnderTwelveCallers(t *testing.T) {
	for _, release := range []string{"17.0.3", "21.0.0", "25.0.2"} {
		request := Request{Request: studytest.Request(t, release, "depth", "measure", "")}
		subject, err := study.Open(t.Context(), request.Request)
		if err != nil {
			t.Fatal(err)
		}
		defer subject.Close()
		l, err := newLadder(t.Context(), bench{subject, request}, 6000)
		if err != nil {
			t.Fatal(err)
		}
		for _, step := range []int{0, 11, 12} {
			p, err := l.measure(t.Context(), step, l.experiment(step))
			if err != nil || (p.BytesPerCall == 24) != (step == 12) || (p.Cut != nil) != (step == 12) {
				t.Errorf("%s, %d callers: %v bytes, cut %+v, %v", release, step, p.BytesPerCall, p.Cut, err)
			}
		}
	}
}
