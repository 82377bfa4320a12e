package steer

import (
	"fmt"

	"github.com/coldcall/coldcall/internal/classfile"
	"github.com/coldcall/coldcall/internal/hotspot/jdk"
	"github.com/coldcall/coldcall/internal/plan"
)

// product is as much of JDK 21 as steering looks at.
func product(more ...jdk.Flag) *jdk.JDK {
	jvm := &jdk.JDK{Feature: 21, Compilers: []plan.Compiler{plan.C1, plan.C2}, Collectors: []string{"Serial", "G1"}, Flags: map[string]jdk.Flag{}}
	for _, flag := range append([]jdk.Flag{
		{Name: "MaxInlineSize", Default: "35"}, {Name: "MaxTrivialSize", Default: "6"}, {Name: "FreqInlineSize", Default: "325"},
		{Name: "MaxInlineLevel", Default: "15"}, {Name: "C1MaxInlineSize", Default: "35"}, {Name: "IncrementalInline", Default: "true"},
		{Name: "InlineDataFile"}, {Name: "CompilerDirectivesFile"}, {Name: "TieredStopAtLevel", Default: "4"},
		{Name: "UseLoopPredicate", Default: "true"}, {Name: "UseProfiledLoopPredicate", Default: "true"},
		{Name: "StressSeed", Kind: jdk.Diagnostic},
		{Name: "StressGCM", Type: "bool", Default: "false", Kind: jdk.Diagnostic, Compiler: plan.C2},
	}, more...) {
		jvm.Flags[flag.Name] = flag
	}
	return jvm
}

// method describes a static method of class Main by its size and its callees.
type method struct {
	name    string
	size    int
	callees []string
}

func codeOf(methods ...method) *Code {
	class := &classfile.Class{Name: "Main"}
	for _, m := range methods {
		body := classfile.Method{Name: m.name, Descriptor: "()V", Access: classfile.Static, CodeSize: m.size}
		ordinals := map[string]int{}
		for i, callee := range m.callees {
			body.Calls = append(body.Calls, classfile.Call{
				BCI: 3 * i, Op: classfile.InvokeStatic, Class: "Main", Name: callee, Descriptor: "()V",
				Site: plan.Site{Caller: "Main::" + m.name, Callee: callee, Ordinal: ordinals[callee]},
			})
			ordinals[callee]++
		}
		class.Methods = append(class.Methods, body)
	}
	return NewCode([]*classfile.Class{class})
}

// ladder returns test0 and a chain of methods that each call the next one twice.
func ladder(length, size int) *Code {
	methods := []method{{"test0", size, []string{"m1", "m1"}}}
	for i := 1; i <= length; i++ {
		next := fmt.Sprint("m", i+1)
		methods = append(methods, method{fmt.Sprint("m", i), size, []string{next, next}})
	}
	return codeOf(methods...)
}
