// Package lower translates a checked Java file into the built-in target's bytecode.
package lower

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/coldcall/coldcall/internal/badinput"
	bc "github.com/coldcall/coldcall/internal/builtin/bytecode"
	"github.com/coldcall/coldcall/internal/builtin/library"
	"github.com/coldcall/coldcall/internal/builtin/machine"
	"github.com/coldcall/coldcall/internal/java"
	"github.com/coldcall/coldcall/internal/plan"
	"github.com/coldcall/coldcall/internal/target"
)

// linker gives numbers to the classes, methods, fields and literals that the code names.
type linker struct {
	machine.Image
	file  *java.File
	lib   *java.Lib
	sites []plan.Site

	classes   map[java.Type]*bc.Class
	origins   []origin
	methods   map[*java.Method]*bc.Method
	routines  map[*bc.Method]library.Routine
	fields    map[*java.Field]*bc.Field
	lambdas   map[*java.Lambda]*lambdaClass
	strings   map[string]bc.Word
	streams   [library.Stderr + 1]bc.Word
	selectors []*java.Method
	rings     map[ring]*bc.Site
	// pending holds the work of lowering bodies, which can add to it.
	pending []func()
}

type ring struct {
	caller *bc.Class
	callee *bc.Method
}

// File lowers a checked file. The error is a *java.Error that names what the built-in target lacks.
func File(file *java.File) (image machine.Image, err error) {
	defer java.Recover(&err)
	l := &linker{
		Image: machine.Image{Program: new(bc.Program)}, file: file, lib: java.Library(), sites: java.Sites(file),
		classes: map[java.Type]*bc.Class{}, methods: map[*java.Method]*bc.Method{}, routines: map[*bc.Method]library.Routine{},
		fields: map[*java.Field]*bc.Field{}, lambdas: map[*java.Lambda]*lambdaClass{}, strings: map[string]bc.Word{}, rings: map[ring]*bc.Site{},
	}
	l.linkRuntime()
	for _, class := range file.AllClasses {
		l.Declared = append(l.Declared, l.class(class.Type()))
		for _, m := range class.Methods {
			l.method(m)
		}
	}
	slices.SortFunc(l.Declared, func(a, b *bc.Class) int { return cmp.Compare(a.Name, b.Name) })
	l.findEntries()
	for i := 0; i < len(l.pending); i++ {
		l.pending[i]()
	}
	l.finishClasses()
	return l.Image, nil
}

func (l *linker) unsupported(at java.Pos, format string, args ...any) {
	panic(&java.Error{File: l.file.Name, Pos: at, Message: "outside the built-in Java subset: " + fmt.Sprintf(format, args...), Unsupported: true})
}

func (l *linker) libraryClass(name string) *bc.Class { return l.class(l.lib.Lookup(name).Type()) }

func libraryMethod(class *java.Class, signature string) *java.Method {
	return class.Methods[slices.IndexFunc(class.Methods, func(m *java.Method) bool { return m.Signature() == signature })]
}

// linkRuntime adds what the machine and the library need in every program.
func (l *linker) linkRuntime() {
	l.Class, l.String, l.Error = l.class(l.lib.Class.Type()), l.class(l.lib.String.Type()), l.class(l.lib.Error.Type())
	l.StringArray, l.CharArray = l.class(l.lib.String.Type().Array()), l.class(java.Char.Type().Array())
	l.Cloneable = l.libraryClass("java.lang.Cloneable")
	for failure := range bc.NumFailures {
		l.Failures[failure] = l.libraryClass(failure.ClassName())
	}
	l.ToString = l.selector(libraryMethod(l.lib.Object, "toString()"))
	l.HashCode = l.selector(libraryMethod(l.lib.Object, "hashCode()"))
	l.Equals = l.selector(libraryMethod(l.lib.Object, "equals(Object)"))
	l.GetMessage = l.selector(libraryMethod(l.lib.Throwable, "getMessage()"))
}

func (l *linker) findEntries() {
	if l.file.Main == nil {
		return
	}
	l.Main = l.method(l.file.Main)
	for _, m := range l.file.Main.Owner.Methods {
		if m.Flags.Has(java.Static) && m.Signature() == target.DriverMethod+"(int)" {
			l.Driver = l.method(m)
		}
	}
}

func (l *linker) selector(declared *java.Method) bc.Selector {
	position := slices.Index(l.selectors, declared)
	if position < 0 {
		position, l.selectors = len(l.selectors), append(l.selectors, declared)
	}
	return bc.Selector(position)
}

// literal returns the reference of a new object that exists from the start.
func (l *linker) literal(class *bc.Class, words ...bc.Word) bc.Word {
	l.Literals = append(l.Literals, bc.Literal{Class: class, Words: words})
	return bc.Word(len(l.Literals))
}

func (l *linker) stringLiteral(chars []uint16) bc.Word {
	key, words := make([]byte, 0, 2*len(chars)), make([]bc.Word, len(chars))
	for i, c := range chars {
		key, words[i] = append(key, byte(c), byte(c>>8)), bc.Word(c)
	}
	if l.strings[string(key)] == 0 {
		l.strings[string(key)] = l.literal(l.String, l.literal(l.CharArray, words...))
	}
	return l.strings[string(key)]
}

func (l *linker) stream(field *java.Field) bc.Word {
	number := bc.Word(library.Stdout)
	if field.Name == "err" {
		number = library.Stderr
	}
	if l.streams[number] == 0 {
		l.streams[number] = l.literal(l.class(field.Type), number)
	}
	return l.streams[number]
}

func (l *linker) addMethod(m *bc.Method) *bc.Method {
	m.ID, l.Methods = int32(len(l.Methods)), append(l.Methods, m)
	return m
}

func (l *linker) method(source *java.Method) *bc.Method {
	if m := l.methods[source]; m != nil {
		return m
	}
	m := l.addMethod(&bc.Method{
		Name: source.PlanName(), Owner: l.class(source.Owner.Type()), Result: l.typeOf(source.Result),
		Static: source.Flags.Has(java.Static), Constructor: source.IsConstructor(),
	})
	l.methods[source] = m
	if !m.Static {
		m.Params = append(m.Params, bc.Type{Kind: bc.Ref, Class: m.Owner})
	}
	for _, param := range source.Params {
		m.Params = append(m.Params, l.typeOf(param.Type))
	}
	switch {
	case source.Owner.Library:
		l.bindRoutine(m, library.Find(source.Name, m))
	case source.Body != nil:
		l.pending = append(l.pending, func() { l.newCoder(m, source.Owner).methodBody(source) })
	}
	return m
}

// bindRoutine makes m a library method. If it has no routine, only a virtual call can come to it.
func (l *linker) bindRoutine(m *bc.Method, routine library.Routine) {
	if l.routines[m] = routine; routine.Run == nil {
		routine.Run = func(*machine.Machine, []bc.Word) bc.Word {
			panic(machine.Halt{Err: badinput.Errorf("%s calls %s, which the built-in target lacks: use --target jdk", l.file.Name, m.Name)})
		}
	}
	routine.Index, l.Natives = len(l.Natives), append(l.Natives, routine.Run)
	m.Native = &routine.Native
}

func (l *linker) addSite(site *bc.Site) int32 {
	site.ID, l.Sites = int32(len(l.Sites)), append(l.Sites, site)
	key := ring{site.Caller.Owner, site.Callee}
	if peer := l.rings[key]; peer != nil {
		site.Peer, peer.Peer = peer.Peer, site
	} else {
		site.Peer, l.rings[key] = site, site
	}
	return site.ID
}
