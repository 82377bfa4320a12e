package external

import (
	"cmp"
	"io"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/coldcall/coldcall/internal/hotspot/jdk"
	"github.com/coldcall/coldcall/internal/hotspot/jvmlog"
	"github.com/coldcall/coldcall/internal/hotspot/steer"
	"github.com/coldcall/coldcall/internal/target"
)

const (
	logPrefix = "vm_"
	// maxLog bounds what is read of one JVM's log.
	maxLog   = 512 << 20
	maxTrees = 20
)

// logReader makes one trace from the logs of all a run's JVMs.
type logReader struct {
	open      *steer.Open
	system    jvmlog.Lookup
	withTrees bool

	trace target.Trace
	// roots and met are of the plan's compiler, and own holds the callees outside the JDK that any compiler has met.
	roots, met map[jvmlog.Method]bool
	own        map[string]bool
}

// readLogs takes a nil reader for a run that compiled nothing.
func readLogs(run *target.CommandRun, dir string, kit *jdk.JDK, reader *logReader) error {
	entries, err := os.ReadDir(dir)
	if err != nil {
		return err
	}
	for _, entry := range entries {
		if !strings.HasPrefix(entry.Name(), logPrefix) {
			continue
		}
		file, err := os.Open(filepath.Join(dir, entry.Name()))
		if err != nil {
			return err
		}
		data, err := io.ReadAll(io.LimitReader(file, maxLog))
		if file.Close(); err != nil {
			return err
		}
		text := string(data)
		if pid, err := strconv.Atoi(strings.TrimSuffix(strings.TrimPrefix(entry.Name(), logPrefix+"pid"), ".log")); err == nil {
			jvmlog.Follow(dir, pid).Close() // A JVM that was killed leaves its compilers' logs in /tmp.
		}
		if home := homeOf(text); home != "" && !isWithin(home, kit.Info.Home) {
			run.Strangers = append(run.Strangers, home)
		} else if run.JVMs++; reader != nil {
			reader.read(text)
		}
	}
	if reader != nil {
		reader.finish(run)
	}
	return nil
}

func homeOf(log string) string { return jvmlog.FileProperty(log, "java.home") }

// isWithin allows for the folder jre of JDK 8.
func isWithin(javaHome, home string) bool {
	for _, dir := range []string{javaHome, filepath.Dir(javaHome)} {
		a, errA := os.Stat(dir)
		b, errB := os.Stat(home)
		if errA == nil && errB == nil && os.SameFile(a, b) {
			return true
		}
	}
	return false
}

func (r *logReader) read(log string) {
	if r.roots == nil {
		r.roots, r.met, r.own = map[jvmlog.Method]bool{}, map[jvmlog.Method]bool{}, map[string]bool{}
	}
	_, details, _ := strings.Cut(log, "</tty>")
	counts := jvmlog.ParseCallCounts(details)
	for _, c := range jvmlog.Parse(jvmlog.FileText(log)).Compilations {
		for _, call := range c.Calls {
			if call.Size > target.TrivialSize && call.Size <= target.MaxCalleeSize && !call.Callee.Hidden() && !r.own[call.Callee.String()] && r.system(call.Callee.Class) == nil {
				r.own[call.Callee.String()] = true
			}
		}
		if r.open.IsPlanned(c.Task) {
			r.add(c, counts[c.ID])
		}
	}
}

func (r *logReader) add(c jvmlog.Compilation, counts jvmlog.CallCounts) {
	r.roots[cloned(c.Root)] = true
	for _, call := range c.Calls {
		if !r.met[call.Callee] {
			r.met[cloned(call.Callee)] = true
		}
	}
	if c.Bailout != "" {
		return
	}
	tree := c.Resolve(r.system)
	for i, forced := range r.open.Forced(tree, counts, r.system) {
		if n := tree.Nodes[i]; n.Inlined && !n.Intrinsic {
			r.trace.InlinedSites++
		}
		if forced {
			r.trace.Forced.Sites++
		}
	}
	// The last compilations are the nearest to a failure.
	if r.withTrees {
		r.trace.Compilations = append(r.trace.Compilations[max(len(r.trace.Compilations)-maxTrees+1, 0):], tree.Model())
	}
}

// cloned lets go of the log's text.
func cloned(m jvmlog.Method) jvmlog.Method {
	return jvmlog.Method{Class: strings.Clone(m.Class), Name: strings.Clone(m.Name)}
}

func (r *logReader) finish(run *target.CommandRun) {
	roots := slices.Collect(maps.Keys(r.roots))
	// A compiler that crashes may not have logged what it was at, or the calls of that.
	met := slices.Collect(maps.Keys(r.met))
	crashes := slices.Clone(run.Crashes)
	for _, test := range run.Tests {
		crashes = append(crashes, *cmp.Or(test.Crash, &target.Crash{}))
	}
	for _, crash := range crashes {
		if class, name, ok := strings.Cut(crash.Method, "::"); ok {
			roots, met = append(roots, jvmlog.Method{Class: class, Name: name}), append(met, inlinedAtCrash(crash)...)
		}
	}
	r.trace.Compiled, r.trace.CompilerCPU = len(r.roots), run.Trace.CompilerCPU
	r.trace.Roots, r.trace.Decisions = r.open.Frozen(roots, met)
	run.Trace, run.Callees = r.trace, slices.Sorted(maps.Keys(r.own))
}

// inlinedAtCrash returns the methods in a crash's replay data.
func inlinedAtCrash(crash target.Crash) (methods []jvmlog.Method) {
	for _, file := range crash.Files {
		for line := range strings.Lines(string(file.Data)) {
			if words := strings.Fields(line); len(words) > 2 && words[0] == "ciMethod" {
				methods = append(methods, jvmlog.Method{Class: strings.ReplaceAll(words[1], "/", "."), Name: words[2]})
			}
		}
	}
	return methods
}
