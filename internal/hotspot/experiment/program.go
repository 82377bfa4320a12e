package experiment

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/coldcall/coldcall/internal/badinput"
	"github.com/coldcall/coldcall/internal/classfile"
	"github.com/coldcall/coldcall/internal/hotspot/javac"
	"github.com/coldcall/coldcall/internal/hotspot/steer"
	"github.com/coldcall/coldcall/internal/hotspot/worker"
	"github.com/coldcall/coldcall/internal/target"
)

// program is a compiled program with its bridges. It never changes.
type program struct {
	// classes leaves the bridges out.
	classes []*classfile.Class
	// classPath starts with the folder of the classes.
	classPath []string
	entries   map[string]entry
	// options are what its JVMs need.
	options []string
}

func compileProgram(ctx context.Context, host Host, source target.Program) (*program, error) {
	folder, err := os.MkdirTemp(host.Scratch, "classes")
	if err != nil {
		return nil, err
	}
	p := &program{classPath: []string{folder}, options: javac.RunOptions(source, host.JDK.Feature)}
	for _, path := range source.Classpath {
		absolute, err := filepath.Abs(path)
		if err != nil {
			return nil, err
		}
		p.classPath = append(p.classPath, absolute)
	}
	bridged := source
	bridged.Source, p.entries = addBridges(source.Source)
	output, err := host.Javac.CompileClasses(ctx, bridged)
	if badinput.Is(err) {
		// The user's errors should show the user's text.
		if _, own := host.Javac.CompileClasses(ctx, source); own != nil {
			return nil, own
		}
		return nil, fmt.Errorf("the program compiles, but not with coldcall's calls added: %v", err)
	}
	if err != nil {
		return nil, err
	}
	for _, file := range output.Classes {
		class, err := classfile.ParseCode(file.Data)
		if err != nil {
			return nil, fmt.Errorf("class %s: %w", file.Name, err)
		}
		if !isBridge(class.Name) {
			p.classes = append(p.classes, class)
		}
	}
	return p, output.WriteTo(folder)
}

func (p *program) class(name string) *classfile.Class {
	if i := slices.IndexFunc(p.classes, func(c *classfile.Class) bool { return c.Name == name }); i >= 0 {
		return p.classes[i]
	}
	return nil
}

// bodies leaves out initializers, which have run before anything is compiled,
// and the accessors and bridge methods that javac adds.
func (p *program) bodies() []steer.Method {
	return slices.DeleteFunc(steer.NewCode(p.classes).Methods(), func(m steer.Method) bool {
		return m.Name == "<clinit>" || m.Access.Has(classfile.Synthetic) && !strings.HasPrefix(m.Name, "lambda$")
	})
}

func (p *program) methods() []target.Method {
	var methods []target.Method
	for _, body := range p.bodies() {
		methods = append(methods, describe(body))
	}
	return methods
}

func (p *program) find(wanted target.Method) (steer.Method, error) {
	for _, body := range p.bodies() {
		if describe(body).String() == wanted.String() {
			return body, nil
		}
	}
	return steer.Method{}, badinput.Errorf("the program has no method %s", wanted)
}

func describe(m steer.Method) target.Method {
	params, _ := classfile.Signature(m.Descriptor)
	return target.Method{Name: m.ID().String(), Params: params, Static: m.Access.Has(classfile.Static)}
}

// referenced lists the classes that the program's code names.
func (p *program) referenced() []string {
	var names []string
	for _, m := range steer.NewCode(p.classes).Methods() {
		for _, instruction := range m.Instructions {
			params, result := classfile.Signature(instruction.Ref.Descriptor)
			for _, name := range append(params, result, instruction.Ref.Class) {
				if name = strings.TrimRight(name, "[]"); strings.Contains(name, ".") {
					names = append(names, name)
				}
			}
		}
	}
	slices.Sort(names)
	return slices.Compact(names)
}

func (p *program) loadStep(e target.Experiment) (worker.Step, error) {
	entry, ok := p.entries[e.Driver.String()]
	if !ok {
		return nil, badinput.Errorf("%s cannot be called directly, as it is not declared in a named class: name a --driver", e.Driver)
	}
	var own []string
	for _, class := range p.classes {
		own = append(own, class.Name)
	}
	return worker.LoadDriver(p.referenced(), own, entry.bridge, entry.index, e.Inputs()), nil
}
