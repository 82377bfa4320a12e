// Package jdk finds a JDK, learns what it supports by asking it, and starts
// its JVMs and coldcall's Java helpers.
package jdk

import (
	"context"
	"encoding/json"
	"os"
	"path/filepath"

	"github.com/coldcall/coldcall/internal/plan"
	"github.com/coldcall/coldcall/internal/target"
)

// probeFolder holds a cached JDK in probeFile. Rename it whenever the probe learns something new.
const (
	probeFolder = "probe-3"
	probeFile   = "jdk.json"
)

// JDK is an installed HotSpot JDK. It does not change once Find has returned it.
type JDK struct {
	Info target.Info
	// Java is the launcher's path.
	Java string
	// Feature is the release's major number, such as 8 or 21. It says which
	// language and library there are; for what the JVM supports, ask Has.
	Feature int
	// Debug means a fastdebug or slowdebug build, which has assertions and develop flags.
	Debug     bool
	Compilers []plan.Compiler
	// Collectors lists those that the JVM starts with, by their names for CollectorOption.
	Collectors []string
	Flags      map[string]Flag
	// VectorAPI means that it has the module jdk.incubator.vector.
	VectorAPI bool

	// cache is the folder for this build's probe and helper classes.
	cache string
}

// Find returns the JDK that spec names: "jdk" for JAVA_HOME or else the java on
// PATH, a JDK's home, or its java. What it learns is cached on disk until the
// JDK's files change.
func Find(ctx context.Context, spec string) (*JDK, error) {
	home, err := locate(ctx, spec)
	if err != nil {
		return nil, err
	}
	cache, err := cacheFolder(stamp(home))
	if err != nil {
		return nil, err
	}
	dir, err := cached(ctx, filepath.Join(cache, probeFolder), func(dir string) error {
		j, err := probe(ctx, home)
		if err != nil {
			return err
		}
		data, err := json.Marshal(j)
		if err != nil {
			return err
		}
		return os.WriteFile(filepath.Join(dir, probeFile), data, 0o600)
	})
	if err != nil {
		return nil, err
	}
	j := &JDK{cache: cache}
	if data, err := os.ReadFile(filepath.Join(dir, probeFile)); err == nil && json.Unmarshal(data, j) == nil {
		return j, nil
	}
	// A damaged cache costs a probe, and is made anew next time.
	_ = os.RemoveAll(dir)
	if j, err = probe(ctx, home); err != nil {
		return nil, err
	}
	j.cache = cache
	return j, nil
}

// Has reports whether the JVM has a -XX flag of this name.
func (j *JDK) Has(flag string) bool {
	_, ok := j.Flags[flag]
	return ok
}

// Tool returns the path of one of the JDK's programs, such as "javac".
func (j *JDK) Tool(name string) string { return filepath.Join(j.Info.Home, "bin", name) }

// Library returns the path of the JVM's own shared library.
func (j *JDK) Library() (path string, ok bool) {
	found := libraries(j.Info.Home, "libjvm")
	if len(found) == 0 {
		return "", false
	}
	return found[0], true
}
