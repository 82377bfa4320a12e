package jdk

import (
	"cmp"
	"context"
	"crypto/sha256"
	"embed"
	"encoding/hex"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"strings"
)

//go:embed support
var supportSources embed.FS

// Support returns the folder of the classes that all helpers share: package
// coldcall.support and the WhiteBox shim. Put it on the class path, or for Jit
// pass it to WhiteBoxOptions.
func (j *JDK) Support(ctx context.Context) (string, error) {
	return j.compile(ctx, supportSources, nil)
}

// Helper compiles the Java 8 source files in sources against the classes of
// Support, unless they are cached, and returns the folder of their classes.
func (j *JDK) Helper(ctx context.Context, sources fs.FS) (string, error) {
	support, err := j.Support(ctx)
	if err != nil {
		return "", err
	}
	return j.compile(ctx, sources, []string{"-cp", j.ClassPath(support)})
}

// ClassPath joins entries, and adds javac's classes where the JDK keeps them apart.
func (j *JDK) ClassPath(entries ...string) string {
	path := strings.Join(entries, string(os.PathListSeparator))
	tools := filepath.Join(j.Info.Home, "lib", "tools.jar")
	if _, err := os.Stat(tools); err == nil {
		path += string(os.PathListSeparator) + tools
	}
	return path
}

// WhiteBoxOptions returns the options that let a helper use coldcall.support.Jit.
// At its first use the JVM warns of each native that the shim leaves out.
func WhiteBoxOptions(support string) []string {
	return []string{"-Xbootclasspath/a:" + support, "-XX:+UnlockDiagnosticVMOptions", "-XX:+WhiteBoxAPI"}
}

func (j *JDK) compile(ctx context.Context, sources fs.FS, options []string) (string, error) {
	// Inline concatenation spares each helper the start-up of java.lang.invoke.
	options = append(options, "-encoding", "UTF-8", "-proc:none", "-nowarn", "-XDstringConcat=inline")
	files, digest, err := survey(sources, options)
	if err != nil {
		return "", err
	}
	return cached(ctx, filepath.Join(j.cache, "classes-"+digest), func(dir string) error {
		sourceDir := filepath.Join(dir, "source")
		if err := os.CopyFS(sourceDir, sources); err != nil {
			return err
		}
		args := append([]string{"-J-Xmx512m", "-J-XX:+UseSerialGC", "-J-XX:TieredStopAtLevel=1", "-sourcepath", sourceDir, "-d", dir}, options...)
		for _, file := range files {
			args = append(args, filepath.Join(sourceDir, file))
		}
		if _, err := launch(ctx, j.Tool("javac"), args...); err != nil {
			if ctx.Err() != nil {
				return err
			}
			// With %v, since coldcall's own source is never the user's bad input.
			return fmt.Errorf("compile coldcall's Java helper: %v", err)
		}
		return os.RemoveAll(sourceDir)
	})
}

// survey lists the Java files in sources, and digests them together with javac's options.
func survey(sources fs.FS, options []string) (files []string, digest string, err error) {
	hash := sha256.New()
	fmt.Fprintln(hash, options)
	err = fs.WalkDir(sources, ".", func(path string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() || !strings.HasSuffix(path, ".java") {
			return err
		}
		text, err := fs.ReadFile(sources, path)
		fmt.Fprintln(hash, path, len(text))
		hash.Write(text)
		files = append(files, path)
		return err
	})
	return files, hex.EncodeToString(hash.Sum(nil)[:8]), err
}

// NativeHelper compiles a C source with $CC or cc, unless it is cached, and returns the path of its shared library.
func (j *JDK) NativeHelper(ctx context.Context, source []byte) (string, error) {
	const sourceName, libraryName = "helper.c", "libhelper.so"
	dir, err := cached(ctx, filepath.Join(j.cache, fmt.Sprintf("native-%.8x", sha256.Sum256(source))), func(dir string) error {
		if err := os.WriteFile(filepath.Join(dir, sourceName), source, 0o600); err != nil {
			return err
		}
		cc := append(strings.Fields(cmp.Or(strings.TrimSpace(os.Getenv("CC")), "cc")), "-O2", "-shared", "-fPIC", "-o", filepath.Join(dir, libraryName), filepath.Join(dir, sourceName), "-ldl",
			"-I"+filepath.Join(j.Info.Home, "include"), "-I"+filepath.Join(j.Info.Home, "include", runtime.GOOS))
		if _, err := launch(ctx, cc[0], cc[1:]...); err != nil {
			return fmt.Errorf("it takes a C compiler: %v", err)
		}
		return nil
	})
	return filepath.Join(dir, libraryName), err
}
