package worker

import (
	"embed"
	"encoding/binary"
	"io/fs"
	"strconv"

	"github.com/coldcall/coldcall/internal/hotspot/steer"
)

//go:embed recorder
var recorderSources embed.FS

// RecorderSources returns the Java files that StartRecorder needs on the class path. They need Flight Recorder.
func RecorderSources() fs.FS { return recorderSources }

// The steps of an experiment follow Open. Those that give results cannot stand in a Batch.
func experiment(fields ...string) Step { return append(Step{"experiment"}, fields...) }

// StartRecorder must precede all compilations, whose code it would throw away.
func StartRecorder() Step { return experiment("start-recorder") }

// LoadDriver loads the classes that the program names, initializes its own, and
// binds the driver that has this index in a bridge class. A pass calls it with each input.
func LoadDriver(named, own []string, bridge string, index int, inputs []int32) Step {
	packed, _ := binary.Append(nil, binary.BigEndian, inputs) // They have a fixed size.
	return append(counted(counted(experiment("load"), named), own), bridge, strconv.Itoa(index), string(packed))
}

// StartProfiling names the root, and keeps its callers from inlining it.
func StartProfiling(root steer.Task, tiered bool) Step {
	return append(experiment("start-profiling", strconv.FormatBool(tiered)), Compile(root)[1:]...)
}

// CallDriver calls the driver with 0, 1, 2 and so on.
func CallDriver(calls int) Step { return experiment("call", strconv.Itoa(calls)) }

// StopProfiling throws the profiling code away. From then on, nothing is compiled unasked.
func StopProfiling() Step { return experiment("stop-profiling") }

// Optimize compiles a method, and gives whether it got code. Unlike Compile, it
// leaves the code of those that inlined the method.
func Optimize(task steer.Task) Step { return experiment(Compile(task)...) }

// Settle gives plain C1 code to the program's methods that have none.
func Settle() Step { return experiment("settle") }

// Deoptimize throws away what Optimize made, and profiles again.
func Deoptimize() Step { return experiment("deoptimize") }

// Measure makes two passes. It gives the bytes that the second allocated, and the digest of all calls.
func Measure() Step { return experiment("measure") }

// Time gives the nanoseconds of one pass, from each of several samples.
func Time() Step { return experiment("time") }

// Record makes the first calls of a pass. It gives pairs of bytes and the stack that allocated them.
func Record(calls int64) Step { return experiment("record", strconv.FormatInt(calls, 10)) }
