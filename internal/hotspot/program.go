package hotspot

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/coldcall/coldcall/internal/classfile"
	"github.com/coldcall/coldcall/internal/hotspot/javac"
	"github.com/coldcall/coldcall/internal/hotspot/jvm"
	"github.com/coldcall/coldcall/internal/hotspot/steer"
	"github.com/coldcall/coldcall/internal/target"
)

// program is a source file after javac.
type program struct {
	source target.Program
	// fileName is the name that javac wants the source to have.
	fileName string
	// dir holds the classes.
	dir        string
	mainClass  string
	classNames []string
	// coreClasses are the classes of the JDK's core that the program names.
	coreClasses []string
	code        *steer.Code
	// libraries is the program's Classpath, with absolute paths.
	libraries []string
	// options are what the program itself needs of a JVM. A plan's flags win over them.
	options []string
	inputs  *jvm.Inputs
	classes []javac.Class
	traits
}

// compile leaves the classes in dir, or in a new temporary folder if dir is empty.
func (t *Target) compile(ctx context.Context, source target.Program, dir string) (*program, error) {
	output, err := t.runJavac(ctx, source)
	if err != nil {
		return nil, err
	}
	p := &program{source: source, fileName: output.FileName, dir: dir, mainClass: output.Main, options: javac.RunOptions(source, t.jdk.Feature)}
	if err := p.read(output.Classes); err != nil {
		return nil, err
	}
	if dir == "" {
		if p.dir, err = os.MkdirTemp(t.jvms.Scratch(), "classes"); err != nil {
			return nil, err
		}
	}
	return p, output.WriteTo(p.dir)
}

func (t *Target) runJavac(ctx context.Context, source target.Program) (*javac.Output, error) {
	if !t.isolate {
		return t.javac.Compile(ctx, source)
	}
	own := javac.New(t.jdk)
	output, err := own.Compile(ctx, source)
	return output, errors.Join(err, own.Close())
}

func (p *program) read(compiled []javac.Class) error {
	classes := make([]*classfile.Class, len(compiled))
	for i, class := range compiled {
		classes[i] = class.Parsed
		p.classNames = append(p.classNames, class.Name)
	}
	for _, entry := range p.source.Classpath {
		path, err := filepath.Abs(entry)
		if err != nil {
			return err
		}
		p.libraries = append(p.libraries, path)
	}
	p.code, p.coreClasses = steer.NewCode(classes), coreClassesOf(classes)
	p.traits = traitsOf(p.code, p.source.IsGenerated())
	p.classes, p.ownsProcess = compiled, p.ownsProcess || len(p.libraries) > 0
	if p.source.Assertions && (len(p.libraries) > 0 || p.asserts) {
		p.options = append(p.options, "-ea")
	}
	if p.source.Dir != "" && (len(p.libraries) > 0 || p.usesFiles) {
		p.inputs, p.ownsProcess = jvm.NewInputs(p.source), true
	}
	return nil
}

func (p *program) classPath() string {
	return strings.Join(slices.Concat([]string{p.dir}, p.libraries), string(os.PathListSeparator))
}

// coreClassesOf keeps the named classes whose initializers no program can notice.
func coreClassesOf(classes []*classfile.Class) []string {
	core := []string{"java.lang.", "java.util.", "java.math.", "java.io.", "java.nio.", "jdk.incubator.vector."}
	return slices.DeleteFunc(steer.NamedClasses(classes...), func(name string) bool {
		return !slices.ContainsFunc(core, func(prefix string) bool { return strings.HasPrefix(name, prefix) })
	})
}
