package jvmlog

import (
	"testing"

	"github.com/google/go-cmp/cmp"
)

func TestLinesThatTheRecordingsLack(t *testing.T) {
	for name, test := range map[string]struct{ log, want string }{
		"C1 compiles while Graal is at work": {
			log: `    300  162    b  4       Main::f (46 bytes)
                            @ 5  Main.g(int):int (4 bytes)   not inlining relevance-based (relevance=0.000500, nodes=15 > 0.150075)
    305  163       3       java.lang.ClassLoader::checkName (37 bytes)
                              @ 5   java.lang.String::isEmpty (14 bytes)   inline
compilation of Main.f(int):
  at Main.f(Main.java:3) [bci: 5]: <GraphBuilderPhase> Main.g(int): no, bytecode parser did not replace invoke
`,
			want: `{ID:162 Root:Main::f Size:46 Level:4 OSR:false} entry=0 bailout=""
  @5 Main::g size=4 inlined=false low frequency "relevance-based (relevance=0.000500, nodes=15 > 0.150075)" line=3
{ID:163 Root:java.lang.ClassLoader::checkName Size:37 Level:3 OSR:false} entry=0 bailout=""
  @5 java.lang.String::isEmpty size=14 inlined=true small "inline"
`,
		},
		"replay data, a call that is bound late, and a failed intrinsic": {
			log: `     86    1    b        V::f (64 bytes)
                            @ 4   V::g (8 bytes)   force (incremental) inline by ciReplay
                              @ 2   V$S::a (0 bytes)   virtual call
                              @ 2   V$A::a (5 bytes)   inline (hot)
                            @ 9   java.lang.Math::max (11 bytes)   failed to inline (intrinsic)
                            @ 9   java.lang.Math::max (11 bytes)   disallowed by ciReplay
`,
			want: `{ID:1 Root:V::f Size:64 Level:0 OSR:false} entry=0 bailout=""
  @4 V::g size=8 inlined=true forced "force (incremental) inline by ciReplay" late
    @2 V$A::a size=5 inlined=true hot "inline (hot)" late
  @9 java.lang.Math::max size=11 inlined=false refused by plan "disallowed by ciReplay"
`,
		},
		"the program's own output": {
			log: "@ 1   A::b (3 bytes)   inline\nException in thread \"main\" A::b (3 bytes)\n\tat Main.f(Main.java:3)\n",
		},
	} {
		if diff := cmp.Diff(test.want, describe(Parse(test.log))); diff != "" {
			t.Errorf("%s (-want +got):\n%s", name, diff)
		}
	}
}
