package gen

import (
	"fmt"
	"regexp"
	"strings"
	"testing"

	"github.com/coldcall/coldcall/internal/plan"
)

func linesOf(text string) lines {
	return strings.Split(strings.ReplaceAll(text, "\t", indentation), "\n")
}

func TestOnlyStatementsThatStayWithinThemselvesCanBeCut(t *testing.T) {
	for text, want := range map[string]bool{
		"for (;;) {\n\tif (z1) {\n\t\tbreak;\n\t}\n}":                   false,
		"if (z1) {\n\tbreak;\n}":                                        true,
		"switch (v1) {\n\tcase 1:\n\t\tcontinue;\n}":                    true,
		"loop1:\nfor (;;) {\n\tfor (;;) {\n\t\tbreak loop1;\n\t}\n}":    false,
		"loop2:\nfor (;;) {\n\tfor (;;) {\n\t\tbreak loop1;\n\t}\n}":    true,
		"if (z1) {\n\treturn acc;\n}":                                   true,
		"if (z1) {\n\tthrow FAILURE;\n} else {\n\tacc++;\n}":            false,
		"ladder1: {\n\tif (z1) {\n\t\tbreak ladder1;\n\t}\n\tacc++;\n}": false,
	} {
		if l := linesOf(text); l.leaves() != want || l.end(0) != len(l) {
			t.Errorf("leaves %t, and ends at line %d:\n%s", l.leaves(), l.end(0), text)
		}
	}
}

func TestUsesTellsAssignmentsFromReads(t *testing.T) {
	all := linesOf("int v1 = 0;\nA o2 = null;\nint[] vs3 = null;\nlong l4 = 0;\nMap<Integer,Integer> r5 = null;\nint x = 0;").declared()
	named, assigned := linesOf("o2.x += ++vs3[--v1] + (l4 >>>= 2);\nacc += r5.size() == v1 ? 1 : 0;").uses(all)
	names := func(variables []variable) (text string) {
		for _, v := range variables {
			text += fmt.Sprint(v.typ, " ", v.name, "; ")
		}
		return text
	}
	if names(named) != "A o2; int[] vs3; int v1; long l4; Map<Integer,Integer> r5; " || names(assigned) != "int v1; long l4; " {
		t.Errorf("named %s assigned %s", names(named), names(assigned))
	}
}

func TestProgramsForAJVMAreCutByEveryRoute(t *testing.T) {
	var all strings.Builder
	withCuts := 0
	for seed := range uint64(40) {
		request := Request{Seed: seed, Mix: DrawMix(seed, plan.Java21), Dialect: plan.Java21}
		source := Program(request)
		all.WriteString(source)
		if request.Recut = 1; strings.Contains(source, " cut") && Program(request) != source {
			withCuts++
		}
	}
	for _, route := range []string{`\.take\(`, `action = \(\) -> cut`, `new Maker\d+\(`, `findStatic\(Main.class, "cut`, `return via\d+\(`, `(9, ){50}`, `rest\d+\(\);`} {
		if !regexp.MustCompile(route).MatchString(all.String()) {
			t.Errorf("no program has %s", route)
		}
	}
	if withCuts < 35 {
		t.Errorf("only %d of 40 programs have cuts that their seed decides", withCuts)
	}
}
