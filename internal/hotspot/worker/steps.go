package worker

import (
	"strconv"

	"github.com/coldcall/coldcall/internal/classfile"
	"github.com/coldcall/coldcall/internal/hotspot/jdk"
	"github.com/coldcall/coldcall/internal/hotspot/steer"
	"github.com/coldcall/coldcall/internal/plan"
)

// Step is one request to the worker.
type Step = jdk.Message

// Leave has no answer: the JVM ends as it does when a program's main returns.
func Leave() Step { return Step{"leave"} }

// Batch saves the wake-ups between steps, which cost more than most steps do. Its
// answer has a reply for each, up to the first that is Exhausted or Failed.
func Batch(steps []Step) Step {
	batch := Step{"batch"}
	for _, step := range steps {
		batch = counted(batch, step)
	}
	return batch
}

// Flags undoes the previous Flags, and sets these in the running JVM.
func Flags(settings []plan.Setting) Step {
	step := Step{"flags"}
	for _, s := range settings {
		step = append(step, s.Name, s.Value)
	}
	return step
}

// Open starts a run. The program's classes get a new loader over folder, or
// come from the class path if folder is empty.
func Open(folder, mainClass string, args []string) Step {
	return counted(Step{"open", folder, mainClass}, args)
}

// Initialize initializes classes in order. The main class must be among them.
func Initialize(classes []string) Step { return counted(Step{"initialize"}, classes) }

// ResolveOptions are what a JVM must start with for Resolve.
func ResolveOptions() []string {
	return []string{"--add-exports=java.base/jdk.internal.access=ALL-UNNAMED", "--add-exports=java.base/jdk.internal.reflect=ALL-UNNAMED"}
}

// Resolve resolves a class's references to classes. C2 and Graal give up on a
// path at a new or a cast whose reference has not been used yet.
func Resolve(class *classfile.Class) Step {
	step := Step{"resolve", class.Name}
	for _, index := range class.ClassConstants {
		step = append(step, strconv.Itoa(index))
	}
	return step
}

// Profile makes a long warm-up cheaper, where the JVM can. It must follow Initialize,
// since WhiteBox would initialize the classes itself, and hide what they throw.
func Profile(classes []string) Step { return counted(Step{"profile"}, classes) }

// Pauses installs the pause hook. During Main it deoptimizes the stack at these calls.
func Pauses(pauses []steer.Pause) Step {
	step := Step{"pauses"}
	for _, p := range pauses {
		step = append(step, p.Caller.Class, p.Caller.Name, strconv.Itoa(p.Line))
	}
	return step
}

// WarmUp calls the program's driver in silence, if it has one.
func WarmUp(calls int) Step { return Step{"warm-up", strconv.Itoa(calls)} }

// Rehearse runs main in silence.
func Rehearse() Step { return Step{"rehearse"} }

// RecordCalls is Rehearse in a JVM with calltree's agent, whose record follows its reply.
func RecordCalls() Step { return Step{"record-calls"} }

// Setters forces and refuses callees with the WhiteBox setters.
func Setters(orders steer.Orders) Step {
	step := Step{"setters"}
	for _, order := range orders {
		step = append(step, order.Callee.Class, order.Callee.Name, strconv.FormatBool(order.Force))
	}
	return step
}

// Compile throws the root's code away and compiles it anew.
func Compile(task steer.Task) Step {
	root := task.Root
	step := Step{"compile", root.Class.Name, root.Name, root.Descriptor, strconv.Itoa(task.Level), strconv.Itoa(task.EntryBCI), task.Directive}
	for _, site := range task.Replay {
		step = append(step, strconv.Itoa(site.Depth), strconv.Itoa(site.BCI), strconv.FormatBool(site.Late),
			site.Callee.Class, site.Callee.Name, site.Descriptor)
	}
	return step
}

// Main runs main. After each line that it prints, the roots that have lost
// their code are compiled again, up to this many in all. After its reply come pairs
// of a root and the calltree.Lines of one of its compilations.
func Main(recompilations int) Step { return Step{"main", strconv.Itoa(recompilations)} }

func counted(step Step, list []string) Step {
	return append(append(step, strconv.Itoa(len(list))), list...)
}
