package jdk

import (
	"context"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"

	"github.com/coldcall/coldcall/internal/badinput"
)

// locate returns the home of the JDK that spec names.
func locate(ctx context.Context, spec string) (string, error) {
	java, err := launcher(spec)
	if err != nil {
		return "", err
	}
	home := filepath.Dir(filepath.Dir(java))
	if len(libraries(home, "libjvm")) == 0 {
		// The launcher is a wrapper, as version managers and macOS install.
		if home, err = reportedHome(ctx, java); err != nil {
			return "", err
		}
	}
	if filepath.Base(home) == "jre" && hasJavac(filepath.Dir(home)) {
		home = filepath.Dir(home)
	}
	if !hasJavac(home) {
		return "", badinput.Errorf("%s is a JRE without javac: coldcall needs a full JDK", home)
	}
	return home, nil
}

// launcher returns the path, free of links, of the java that spec names.
func launcher(spec string) (string, error) {
	if spec != "jdk" {
		return launcherAt(spec, "")
	}
	if home := os.Getenv("JAVA_HOME"); home != "" {
		return launcherAt(home, " (from JAVA_HOME)")
	}
	java, err := exec.LookPath("java")
	if err != nil {
		return "", badinput.Errorf("no JDK found: JAVA_HOME is not set and there is no java on PATH; install a JDK, or give --target its home")
	}
	return launcherAt(java, " (from PATH)")
}

func launcherAt(path, origin string) (string, error) {
	if _, err := os.Stat(path); err != nil {
		return "", badinput.Errorf("no JDK at %s%s: there is no such file or folder", path, origin)
	}
	for _, java := range []string{path, filepath.Join(path, "bin", "java"), filepath.Join(path, "Contents", "Home", "bin", "java")} {
		if isProgram(java) {
			absolute, err := filepath.Abs(java)
			if err != nil {
				return "", err
			}
			return filepath.EvalSymlinks(absolute)
		}
	}
	return "", badinput.Errorf("no JDK at %s%s: it is neither a java nor a folder with bin/java", path, origin)
}

func reportedHome(ctx context.Context, java string) (string, error) {
	output, err := launch(ctx, java, "-XshowSettings:properties", "-version")
	if err != nil {
		return "", err
	}
	properties := parseProperties(output)
	if err := checkHotSpot(java, properties); err != nil {
		return "", err
	}
	return filepath.EvalSymlinks(properties["java.home"])
}

func hasJavac(home string) bool { return isProgram(filepath.Join(home, "bin", "javac")) }

func isProgram(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.Mode().IsRegular() && info.Mode()&0o111 != 0
}

// libraries returns the JVM's shared libraries of one name, in every layout from JDK 8 on.
func libraries(home, name string) []string {
	var found []string
	for _, dir := range []string{"lib", "lib/server", "lib/*/server", "jre/lib/server", "jre/lib/*/server"} {
		matches, _ := fs.Glob(os.DirFS(home), dir+"/"+name+".*") // The patterns are well formed.
		for _, match := range matches {
			if extension := filepath.Ext(match); extension == ".so" || extension == ".dylib" {
				found = append(found, filepath.Join(home, match))
			}
		}
	}
	return found
}

// compilerLibraries returns the files that hold the JIT compilers.
func compilerLibraries(home string) []string {
	return append(libraries(home, "libjvm"), libraries(home, "libjvmcicompiler")...)
}
