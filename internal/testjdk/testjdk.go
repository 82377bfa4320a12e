// Package testjdk finds the JDKs and the sample programs that tests use.
package testjdk

import (
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"testing"
)

// Home returns the home of a release that scripts/jdk has installed, such as
// "21.0.0" or "graal". Where there is none it skips the test, or fails it if
// COLDCALL_REQUIRE_JDKS is set, as it is in CI.
func Home(t testing.TB, release string) string {
	t.Helper()
	javac, err := filepath.EvalSymlinks(filepath.Join(cache(), release, "bin", "javac"))
	if err != nil {
		missing(t, "JDK "+release+" is not installed: run scripts/jdk "+release)
	}
	return filepath.Dir(filepath.Dir(javac))
}

// Debug returns the home of the debug build that COLDCALL_DEBUG_JDK names, or skips the test. No registry has one.
func Debug(t testing.TB) string {
	t.Helper()
	home := os.Getenv("COLDCALL_DEBUG_JDK")
	if home == "" {
		t.Skip("it needs a fastdebug JDK 25: name one in COLDCALL_DEBUG_JDK")
	}
	return home
}

// Tool returns the path of a program on PATH. Where there is none it does as Home does.
func Tool(t testing.TB, name string) string {
	t.Helper()
	path, err := exec.LookPath(name)
	if err != nil {
		missing(t, name+" is not on PATH")
	}
	return path
}

// Jar returns the path of one of Debian's jars. Where there is none it does as Home does.
func Jar(t testing.TB, name string) string {
	t.Helper()
	path := "/usr/share/java/" + name + ".jar"
	if _, err := os.Stat(path); err != nil {
		missing(t, path+" is not installed")
	}
	return path
}

// Sample returns the path of a file or folder in the repository's top testdata folder.
func Sample(elements ...string) string {
	_, self, _, _ := runtime.Caller(0)
	return filepath.Join(append([]string{filepath.Dir(self), "..", "..", "testdata"}, elements...)...)
}

func missing(t testing.TB, message string) {
	t.Helper()
	if os.Getenv("COLDCALL_REQUIRE_JDKS") != "" {
		t.Fatal(message)
	}
	t.Skip(message)
}

func cache() string {
	if dir := os.Getenv("JDK_CACHE"); dir != "" {
		return dir
	}
	if dir := os.Getenv("XDG_CACHE_HOME"); dir != "" {
		return filepath.Join(dir, "jdks")
	}
	return filepath.Join(os.Getenv("HOME"), ".cache", "jdks")
}
