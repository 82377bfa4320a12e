// Package blind rewrites a program so that it cannot see what Java leaves open, such as the clock.
package blind

import (
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/coldcall/coldcall/internal/classfile"
	"github.com/coldcall/coldcall/internal/hotspot/javac"
	"github.com/coldcall/coldcall/internal/hotspot/steer"
)

// observation is something that Java leaves open, and that compiling a program can change.
type observation string

const (
	elapsedTime observation = "elapsed time"
	threadOrder observation = "the order of threads"
	collections observation = "when objects are collected"
	nanBits     observation = "the bits of a NaN"
	rounding    observation = "the last bit of a Math function"
	vmState     observation = "the state of the VM"
	libraries   observation = "what its libraries observe"
)

// observers matches the JDK's methods, as "class method", through which a program sees each thing.
// A match condemns no program: it only calls for the experiment of blinding it.
var observers = []struct {
	sees    observation
	methods *regexp.Regexp
}{
	{elapsedTime, regexp.MustCompile(`^java\.lang\.System (nanoTime|currentTimeMillis)|^java\.time\.(\S+ now|Clock )|^java\.util\.(Date|\w*Calendar) `)},
	{threadOrder, regexp.MustCompile(`^java\.lang\.Thread\S* start|^java\.util\.(Timer |concurrent\.\S*(Executor|ForkJoin|Future|Recursive|Scope))| parallel\w*$`)},
	{collections, regexp.MustCompile(`^java\.lang\.ref\.\S+ (<init>|create)|^java\.util\.WeakHashMap `)},
	{nanBits, regexp.MustCompile(`^java\.lang\.\S+ (\w+ToRaw\w+Bits|copySign)|^(java\.nio|sun\.misc|jdk\.internal)\.\S+ put(Float|Double)`)},
	{rounding, regexp.MustCompile(`^java\.lang\.Math (a?sin|a?cos|a?tan|atan2|sinh|cosh|tanh|exp|expm1|log|log10|log1p|pow|cbrt|hypot)$`)},
	{vmState, regexp.MustCompile(`^java\.lang\.Runtime (free|total)Memory|^(java\.lang|com\.sun|javax)\.management\.|^jdk\.jfr\.|\.WhiteBox `)},
}

var descriptorClass = regexp.MustCompile(`L[^;]+;`)

const standIns = "coldcall.worker.StandIns$"

// observedBy returns what a call can see, or "", and the class outside the program that it goes to.
func observedBy(code *steer.Code, class, method string) (observation, string) {
	for own := code.Lookup(class); own != nil && method != "<init>"; own = code.Lookup(class) {
		class = own.Super
	}
	for _, observer := range observers {
		if observer.methods.MatchString(class + " " + method) {
			return observer.sees, class
		}
	}
	return "", class
}

// Observations lists what a program's calls can see.
func Observations(code *steer.Code, hasLibraries bool) []string {
	var seen []string
	note := func(o observation, _ string) {
		if o != "" && !slices.Contains(seen, string(o)) {
			seen = append(seen, string(o))
		}
	}
	for _, m := range code.Methods() {
		if m.Name == "finalize" {
			note(collections, "")
		}
		for _, call := range m.Calls {
			if note(observedBy(code, call.Class, call.Name)); call.Target != nil {
				note(observedBy(code, call.Target.Class, call.Target.Name))
			}
		}
	}
	if hasLibraries {
		note(libraries, "")
	}
	return seen
}

// Rewrite writes the blinded classes to dir, and returns the JVM options that they need. They call
// the stand-ins in workerClasses. With ofEvents, the clock, threads and collections are fixed too.
func Rewrite(code *steer.Code, classes []javac.Class, workerClasses, dir string, ofEvents bool) (options []string, err error) {
	seen := Observations(code, false)
	threaded := slices.Contains(seen, string(threadOrder))
	if ofEvents && threaded {
		options = append(options, "-Djava.util.concurrent.ForkJoinPool.common.parallelism=0")
	}
	if ofEvents && slices.Contains(seen, string(collections)) {
		options = append(options, "-XX:+DisableExplicitGC", "-Xms3g", "-Xmn2500m")
	}
	standIn := func(call classfile.Call) (classfile.Ref, bool) {
		sees, class := observedBy(code, call.Class, call.Name)
		if sees == "" || !ofEvents && (sees == elapsedTime || sees == threadOrder) {
			return classfile.Ref{}, false
		}
		return standInFor(workerClasses, sees, class, call)
	}
	output := javac.Output{Classes: slices.Clone(classes)}
	for i, class := range output.Classes {
		if output.Classes[i].Data, err = classfile.Rewrite(class.Data, standIn, threaded && !ofEvents); err != nil {
			return nil, err
		}
	}
	return options, output.WriteTo(dir)
}

// standInFor returns the method of StandIns.java, or of StrictMath, that takes the place of a call of class.
func standInFor(workerClasses string, sees observation, class string, call classfile.Call) (classfile.Ref, bool) {
	to := classfile.Ref{Class: standIns + "Of" + class[strings.LastIndexByte(class, '.')+1:], Descriptor: call.Descriptor}
	if call.Op != classfile.InvokeStatic {
		to.Descriptor = "(L" + strings.ReplaceAll(class, ".", "/") + ";" + call.Descriptor[1:]
	}
	switch sees {
	case rounding:
		return classfile.Ref{Class: "java.lang.StrictMath", Name: call.Name, Descriptor: call.Descriptor}, true
	case vmState:
		to.Class, to.Descriptor = standIns+"Gauges", descriptorClass.ReplaceAllString(to.Descriptor, "Ljava/lang/Object;")
	}
	data, _ := os.ReadFile(filepath.Join(workerClasses, strings.ReplaceAll(to.Class, ".", "/")+".class"))
	holder, err := classfile.Parse(data)
	if err != nil {
		return to, false // The class has no stand-ins.
	}
	for _, m := range holder.Methods {
		if to.Name = m.Name; m.Descriptor == to.Descriptor && (m.Name == call.Name || sees == vmState) {
			return to, true
		}
	}
	return to, false
}
