package jvmlog

import (
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/coldcall/coldcall/internal/target"
)

const compileLogSample = `<uncommon_trap thread='1' reason='unstable_if' action='reinterpret' compile_id='87' level='4'>
<uncommon_trap thread='1' reason='range_check' action='reinterpret' compile_id='9' level='4'>
<task compile_id='87' method='p.Main &lt;init&gt; ()V' bytes='40'>
<klass id='1' name='p/Main' flags='1'/>
<method id='2' holder='1' name='&lt;init&gt;' bytes='40'/>
<parse method='2' uses='5376.000000'>
<bc code='185' bci='6'/>
<klass id='3' name='p/Main$A' flags='24'/>
<method id='4' holder='3' name='f' bytes='4'/>
<call method='4' count='300' virtual='1' receiver='3' receiver_count='200' receiver2='1' receiver2_count='50'/>
<call method='4' count='300' inline='1'/>
<uncommon_trap bci='6' reason='null_check' action='maybe_recompile'/>
<parse method='4' uses='300.000000'>
<bc code='153' bci='1'/>
<branch target_bci='3' taken='0' not_taken='300' prob='never'/>
</parse>
<bc code='184' bci='9'/>
<call method='4' count='1'/>
</parse>
<task compile_id='88' method='p.Main g ()V' bytes='9'>
<parse method='2'>
<call method='4' count='1'/>
`

const graalLogSample = `  inlining p.Main.f@6: type-checked with type Lp/Main$A; and method p.Main$A.g(int):int: trivial
  inlining p.Main.f@19: polymorphic, 2 methods [   A.g(int):int  B.g(int):int ], 2 type checks [   LA;0.745  LB;0.25 ]: trivial
  inlining p.Main.f@25: exact p.Main.h(int):int: trivial
`

func TestCompileLog(t *testing.T) {
	root := Method{Class: "p.Main", Name: "<init>"}
	want := Profiles{
		calls:    map[place][]target.Receiver{{root, 40, 6}: {{Class: "p.Main$A", Percent: 67}, {Class: "p.Main", Percent: 17}}, {root, 40, 9}: nil},
		branches: map[place]string{{Method{Class: "p.Main$A", Name: "f"}, 4, 1}: "never"},
		traps:    map[string]int{"unstable_if": 1},
	}
	if diff := cmp.Diff(want, ParseProfiles(compileLogSample, []int{87}), cmp.AllowUnexported(Profiles{})); diff != "" {
		t.Errorf("(-want +got):\n%s", diff)
	}
}

func TestGraalProfiles(t *testing.T) {
	caller := Method{Class: "p.Main", Name: "f"}
	want := GraalProfiles{
		{method: caller, bci: 6}:  {{Class: "p.Main$A", Percent: 100}},
		{method: caller, bci: 19}: {{Class: "A", Percent: 75}, {Class: "B", Percent: 25}},
	}
	if diff := cmp.Diff(want, ParseGraalProfiles(graalLogSample)); diff != "" {
		t.Errorf("(-want +got):\n%s", diff)
	}
}

func FuzzLogs(f *testing.F) {
	f.Add(compileLogSample)
	f.Add(graalLogSample)
	f.Fuzz(func(t *testing.T, text string) {
		for at, receivers := range ParseProfiles(text, []int{87}).calls {
			if len(receivers) > 2 {
				t.Fatalf("%v has the receivers %v", at, receivers)
			}
		}
		for at, receivers := range ParseGraalProfiles(text) {
			if len(receivers) == 0 {
				t.Fatalf("%v has an empty profile", at)
			}
		}
	})
}
