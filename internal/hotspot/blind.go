package hotspot

import (
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/coldcall/coldcall/internal/classfile"
	"github.com/coldcall/coldcall/internal/hotspot/javac"
	"github.com/coldcall/coldcall/internal/target"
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

const standIns = "coldcall.worker.StandIns$"

// observedBy returns what a call can see, or "", and the class outside the program that it goes to.
func (p *program) observedBy(class, method string) (observation, string) {
	for own := p.code.Lookup(class); own != nil && method != "<init>"; own = p.code.Lookup(class) {
		class = own.Super
	}
	for _, observer := range observers {
		if observer.methods.MatchString(class + " " + method) {
			return observer.sees, class
		}
	}
	return "", class
}

// Observations implements target.Observant.
func (l *loaded) Observations() []string {
	var seen []string
	note := func(o observation, _ string) {
		if o != "" && !slices.Contains(seen, string(o)) {
			seen = append(seen, string(o))
		}
	}
	for _, m := range l.program.code.Methods() {
		if m.Name == "finalize" {
			note(collections, "")
		}
		for _, call := range m.Calls {
			if note(l.program.observedBy(call.Class, call.Name)); call.Target != nil {
				note(l.program.observedBy(call.Target.Class, call.Target.Name))
			}
		}
	}
	if len(l.program.libraries) > 0 {
		note(libraries, "")
	}
	return seen
}

// Blinded implements target.Observant. The first version has a clock that counts, threads that take turns and no
// collections. A program that waits for one of those then never ends, so the second fixes only values, and ends data races.
func (l *loaded) Blinded() ([]target.Loaded, error) {
	first, err := l.blinded(true)
	if err != nil {
		return nil, err
	}
	second, err := l.blinded(false)
	if err != nil {
		first.Close()
		return nil, err
	}
	return []target.Loaded{first, second}, nil
}

func (l *loaded) blinded(ofEvents bool) (_ *loaded, err error) {
	p, seen := *l.program, l.Observations()
	threaded := slices.Contains(seen, string(threadOrder))
	p.ownsProcess, p.libraries, p.options = true, append(slices.Clip(p.libraries), l.target.worker), slices.Clip(p.options)
	if ofEvents && threaded {
		p.options = append(p.options, "-Djava.util.concurrent.ForkJoinPool.common.parallelism=0")
	}
	if ofEvents && slices.Contains(seen, string(collections)) {
		p.options = append(p.options, "-XX:+DisableExplicitGC", "-Xms3g", "-Xmn2500m")
	}
	standIn := func(call classfile.Call) (classfile.Ref, bool) {
		sees, class := p.observedBy(call.Class, call.Name)
		if sees == "" || !ofEvents && (sees == elapsedTime || sees == threadOrder) {
			return classfile.Ref{}, false
		}
		return l.target.standIn(sees, class, call)
	}
	output := javac.Output{Classes: slices.Clone(p.classes)}
	for i, class := range output.Classes {
		if output.Classes[i].Data, err = classfile.Rewrite(class.Data, standIn, threaded && !ofEvents); err != nil {
			return nil, err
		}
	}
	if p.dir, err = os.MkdirTemp(l.target.scratch.path, "classes"); err != nil {
		return nil, err
	}
	return &loaded{target: l.target, program: &p, interpreted: l.interpreted}, output.WriteTo(p.dir)
}

// standIn returns the method of StandIns.java, or of StrictMath, that takes the place of a call of class.
func (t *Target) standIn(sees observation, class string, call classfile.Call) (classfile.Ref, bool) {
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
	data, _ := os.ReadFile(filepath.Join(t.worker, strings.ReplaceAll(to.Class, ".", "/")+".class"))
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
