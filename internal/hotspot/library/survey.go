package library

import (
	"context"
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/coldcall/coldcall/internal/badinput"
	"github.com/coldcall/coldcall/internal/classfile"
	"github.com/coldcall/coldcall/internal/hotspot/javac"
	"github.com/coldcall/coldcall/internal/hotspot/jdk"
	"github.com/coldcall/coldcall/internal/hotspot/jvm"
	"github.com/coldcall/coldcall/internal/plan"
	"github.com/coldcall/coldcall/internal/proc"
	"github.com/coldcall/coldcall/internal/target"
)

// MethodsOn implements target.Surveyor.
func (h *Host) MethodsOn(entries []string) (methods []target.Method, err error) {
	path, err := h.OpenPath(nil)
	if err != nil {
		return nil, err
	}
	defer func() { err = errors.Join(err, path.Close()) }()
	classes, err := path.Survey(entries, nil)
	for _, entry := range classes {
		if class, err := path.Class(entry.Name); err == nil && entry.Skip == "" {
			methods = append(methods, methodsOf(class)...)
		}
	}
	return methods, err
}

// MethodsOf implements target.Surveyor.
func (h *Host) MethodsOf(name string) ([]target.Method, error) {
	lookup, err := h.SystemClasses()
	if err != nil {
		return nil, err
	}
	class := lookup(name)
	if class == nil {
		return nil, badinput.Errorf("JDK %s has no class %q: give its full name, as in java.util.ArrayList::indexOf", h.jvms.JDK.Info.Release, name)
	}
	return methodsOf(class), nil
}

func methodsOf(class *classfile.Class) (methods []target.Method) {
	for _, m := range class.Methods {
		if params, result := classfile.Signature(m.Descriptor); m.CodeSize > 0 && (!m.Access.Has(classfile.Synthetic) || strings.HasPrefix(m.Name, "lambda$")) {
			methods = append(methods, target.Method{
				Name: plan.MethodName(class.Name, m.Name), Params: params, Static: m.Access.Has(classfile.Static),
				Result: result, Size: m.CodeSize, Benchmark: slices.Contains(m.Annotations, "Benchmark"),
			})
		}
	}
	return methods
}

// CompileAll is part of target.Commander. It gives javac the sources' text, so that each may have its own encoding.
func (h *Host) CompileAll(ctx context.Context, sources []target.Program, dir string) error {
	staged, err := os.MkdirTemp(h.jvms.Scratch(), "sources")
	if err != nil {
		return err
	}
	defer os.RemoveAll(staged)
	all, list, names := sources[0], "", []string{}
	for i, source := range sources {
		name := filepath.Join(strconv.Itoa(i), filepath.Base(source.Name))
		if err := errors.Join(os.Mkdir(filepath.Join(staged, strconv.Itoa(i)), 0o700), os.WriteFile(filepath.Join(staged, name), []byte(source.Source), 0o600)); err != nil {
			return err
		}
		all, list, names = all.WithOptions(javac.ModuleOptions(source.Source)), list+strconv.Quote(name)+"\n", append(names, "\n"+name+":", "\n"+source.Name+":")
	}
	if err := errors.Join(os.MkdirAll(dir, 0o755), os.WriteFile(filepath.Join(staged, "files"), []byte(list), 0o600)); err != nil {
		return err
	}
	kit, complaints := h.jvms.JDK, jdk.NewTail(2000)
	cmd := exec.Command(kit.Tool("javac"), append(javac.Options(all, kit.Feature),
		"-J-Xmx2g", "-J-XX:TieredStopAtLevel=1", "-Xmaxerrs", "1", "-nowarn", "-d", dir, "-cp", strings.Join(append([]string{dir}, all.Classpath...), string(os.PathListSeparator)), "@files")...)
	cmd.Dir, cmd.Env, cmd.Stdout, cmd.Stderr = staged, jdk.Environ(), complaints, complaints
	exit, err := proc.Run(ctx, cmd, proc.Limits{Time: 30 * time.Minute, Memory: 4 << 30})
	if err == nil && exit.Code != 0 {
		return errors.Join(context.Cause(ctx), badinput.Errorf("the sources do not compile: %s", jvm.Summary(strings.NewReplacer(names...).Replace("\n"+complaints.String()))))
	}
	return err
}
