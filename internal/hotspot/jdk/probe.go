package jdk

import (
	"context"
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"time"

	"github.com/coldcall/coldcall/internal/badinput"
	"github.com/coldcall/coldcall/internal/plan"
	"github.com/coldcall/coldcall/internal/proc"
	"github.com/coldcall/coldcall/internal/target"
)

const (
	toolTime   = 5 * time.Minute
	toolMemory = 2 << 30
	toolOutput = 1 << 20
)

func probe(ctx context.Context, home string) (*JDK, error) {
	java := filepath.Join(home, "bin", "java")
	output, err := launch(ctx, java, append(Unlock(), "-XX:+PrintFlagsFinal", "-XshowSettings:properties", "-version")...)
	if err != nil {
		return nil, err
	}
	j, err := describe(home, output)
	if err != nil {
		return nil, err
	}
	if j.Info.Build, err = buildID(home, j.Info.Version); err != nil {
		return nil, err
	}
	if j.Feature >= 9 {
		modules, err := launch(ctx, java, "--list-modules")
		if err != nil {
			return nil, err
		}
		j.VectorAPI = strings.Contains(modules, "jdk.incubator.vector")
	}
	// A build can have a collector's flag and lack the collector.
	for _, name := range []string{"Serial", "Parallel", "G1", "Z", "Shenandoah", "ConcMarkSweep"} {
		if !j.Has("Use" + name + "GC") {
			continue
		}
		output, err := launch(ctx, java, append(Unlock(), "-Xmx64m", CollectorOption(name), "-XX:+PrintFlagsFinal", "-version")...)
		if err != nil && !badinput.Is(err) {
			return nil, err
		}
		// Graal gives way to C2 under a collector that it does not support.
		if err == nil && parseFlags(output)["UseJVMCICompiler"].Default == j.Flags["UseJVMCICompiler"].Default {
			j.Collectors = append(j.Collectors, name)
		}
	}
	return j, nil
}

// describe reads the output of -XX:+PrintFlagsFinal -XshowSettings:properties -version.
func describe(home, output string) (*JDK, error) {
	properties := parseProperties(output)
	if err := checkHotSpot(home, properties); err != nil {
		return nil, err
	}
	feature, err := strconv.Atoi(strings.TrimPrefix(properties["java.specification.version"], "1."))
	if err != nil || feature < 8 {
		return nil, badinput.Errorf("%s is Java %s: coldcall needs 8 or later", home, properties["java.version"])
	}
	j := &JDK{
		Info:    target.Info{Home: home, Release: shortRelease(properties["java.version"]), Version: versionText(output)},
		Java:    filepath.Join(home, "bin", "java"),
		Feature: feature,
		Flags:   parseFlags(output),
	}
	present := map[plan.Compiler]bool{}
	for _, flag := range j.Flags {
		present[flag.Compiler] = true
		j.Debug = j.Debug || flag.Kind == Develop
	}
	// Some releases ship Graal as Java classes only. It is not what they run, and is far too slow to start.
	present[plan.Graal] = j.Flags["UseJVMCICompiler"].Default == "true" ||
		j.Has("UseJVMCICompiler") && len(libraries(home, "libjvmcicompiler")) > 0
	for _, compiler := range []plan.Compiler{plan.C1, plan.C2, plan.Graal} {
		if present[compiler] {
			j.Compilers = append(j.Compilers, compiler)
		}
	}
	if len(j.Compilers) == 0 {
		return nil, badinput.Errorf("%s (%s) has no JIT compiler", home, properties["java.vm.name"])
	}
	return j, nil
}

func checkHotSpot(path string, properties map[string]string) error {
	name := properties["java.vm.name"]
	switch {
	case name == "" || properties["java.home"] == "":
		return badinput.Errorf("%s is not a JVM: it does not print its properties", path)
	case !strings.HasSuffix(name, " Server VM") && !strings.HasSuffix(name, " Client VM") && !strings.Contains(name, "GraalVM"):
		return badinput.Errorf("%s is %s, which is not a HotSpot JVM with C1, C2 or Graal", path, name)
	}
	return nil
}

var (
	propertyLine = regexp.MustCompile(`(?m)^    ([a-z][\w.]*) = (.*)$`)
	versionLines = regexp.MustCompile(`(?m)^\S+ version ".*(\n.*\(.*build .*)*`)
)

func parseProperties(output string) map[string]string {
	properties := map[string]string{}
	for _, match := range propertyLine.FindAllStringSubmatch(output, -1) {
		properties[match[1]] = match[2]
	}
	return properties
}

func versionText(output string) string { return versionLines.FindString(output) }

// shortRelease writes 1.8.0_472 as 8.0.472, and 21 or 21-internal as 21.0.0.
func shortRelease(version string) string {
	version, _, _ = strings.Cut(strings.TrimPrefix(version, "1."), "-")
	version = strings.ReplaceAll(version, "_", ".")
	for strings.Count(version, ".") < 2 {
		version += ".0"
	}
	return version
}

// buildID hashes the compilers' binaries, so that it is the same wherever a build is installed.
func buildID(home, version string) (string, error) {
	hash := sha256.New()
	hash.Write([]byte(version))
	for _, path := range compilerLibraries(home) {
		file, err := os.Open(path)
		if err != nil {
			return "", err
		}
		_, err = io.Copy(hash, file)
		file.Close()
		if err != nil {
			return "", err
		}
	}
	return hex.EncodeToString(hash.Sum(nil)[:8]), nil
}

// launch runs one of a JDK's programs to its end, and returns its standard
// output and then its standard error. A program that fails is bad input.
func launch(ctx context.Context, program string, args ...string) (string, error) {
	stdout, stderr := NewTail(toolOutput), NewTail(toolOutput)
	cmd := exec.Command(program, args...)
	cmd.Env, cmd.Stdout, cmd.Stderr = Environ(), stdout, stderr
	exit, err := proc.Run(ctx, cmd, proc.Limits{Time: toolTime, Memory: toolMemory})
	output := stdout.String() + "\n" + stderr.String()
	switch {
	case ctx.Err() != nil:
		return "", context.Cause(ctx)
	case err != nil:
		return "", badinput.Errorf("%s does not start: %v", program, err)
	case exit.Code < 0:
		return "", fmt.Errorf("%s %s", program, Ending(exit))
	case exit.Code != 0:
		return "", badinput.Errorf("%s %s: %s", program, Ending(exit), strings.TrimSpace(output))
	}
	return output, nil
}
