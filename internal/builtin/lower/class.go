package lower

import (
	"slices"
	"strings"

	bc "github.com/coldcall/coldcall/internal/builtin/bytecode"
	"github.com/coldcall/coldcall/internal/java"
	"github.com/coldcall/coldcall/internal/plan"
)

const instanceHeaderBytes = 12

// origin is the source of a class. For a lambda's class, the type is its interface.
type origin struct {
	java.Type
	lambda *lambdaClass
}

func kindOf(t java.Type) bc.Kind {
	return [...]bc.Kind{
		java.Boolean: bc.Boolean, java.Byte: bc.Byte, java.Short: bc.Short, java.Char: bc.Char, java.Int: bc.Int,
		java.Long: bc.Long, java.Float: bc.Float, java.Double: bc.Double, java.Null: bc.Ref, java.Reference: bc.Ref,
	}[t.Kind()]
}

func (l *linker) typeOf(t java.Type) bc.Type {
	if t.Kind() == java.Reference {
		return bc.Type{Kind: bc.Ref, Class: l.class(t)}
	}
	return bc.Type{Kind: kindOf(t)}
}

func (l *linker) addClass(class *bc.Class, from origin) *bc.Class {
	class.ID, l.Classes, l.origins = int32(len(l.Classes)), append(l.Classes, class), append(l.origins, from)
	return class
}

// class returns the class of a class, interface or array type.
func (l *linker) class(t java.Type) *bc.Class {
	if class := l.classes[t]; class != nil {
		return class
	}
	// What a class is made of comes first. None of it leads back here, since the types of fields wait.
	class := &bc.Class{SimpleName: t.String()}
	if t.IsArray() {
		l.describeArray(class, t)
	} else {
		l.describeClass(class, t.Class)
	}
	l.classes[t] = l.addClass(class, origin{Type: t})
	return class
}

func (l *linker) describeArray(class *bc.Class, t java.Type) {
	elem := l.typeOf(t.Elem())
	class.Name, class.Super = strings.ReplaceAll(t.Descriptor(), "/", "."), l.class(l.lib.Object.Type())
	class.Elem, class.ElemClass = elem.Kind, elem.Class
	class.Concrete, class.Preloaded, class.Final = true, true, elem.Class == nil || elem.Class.Final
}

func (l *linker) describeClass(class *bc.Class, source *java.Class) {
	class.Name, class.Interface, class.Preloaded = source.BinaryName, source.Interface, source.Library
	class.Concrete, class.Final = !source.Interface && !source.Flags.Has(java.Abstract), source.Flags.Has(java.Final)
	if source.Super != nil {
		class.Super = l.class(source.Super.Type())
		class.Fields = slices.Clone(class.Super.Fields)
	}
	if source.Library {
		l.addHiddenFields(class, source)
		return
	}
	for _, f := range source.Fields {
		field := &bc.Field{Name: f.Name, Kind: kindOf(f.Type), Final: f.Flags.Has(java.Final), Volatile: f.Flags.Has(java.Volatile)}
		l.fields[f] = l.addField(class, field, f.Flags.Has(java.Static))
	}
	if !source.Interface {
		class.InitFirst = l.appendInitializedInterfaces([]*bc.Class{class.Super}, source.Interfaces)
	}
	if slices.ContainsFunc(source.Members, initializesStatic) {
		class.Initializer = l.addMethod(&bc.Method{Name: plan.MethodName(class.Name, java.StaticInitializerName), Owner: class, Static: true})
		l.pending = append(l.pending, func() { l.newCoder(class.Initializer, source).staticInitializer() })
	}
}

func initializesStatic(member java.Member) bool {
	switch m := member.(type) {
	case *java.Field:
		return m.Flags.Has(java.Static) && m.Init != nil && m.Const == nil
	case *java.Initializer:
		return m.Static
	}
	return false
}

// appendInitializedInterfaces adds the interfaces that are initialized with a class: those with default methods.
func (l *linker) appendInitializedInterfaces(first []*bc.Class, interfaces []*java.Class) []*bc.Class {
	isDefault := func(m *java.Method) bool { return m.Body != nil && !m.Flags.Has(java.Static) }
	for _, source := range interfaces {
		first = l.appendInitializedInterfaces(first, source.Interfaces)
		if slices.ContainsFunc(source.Methods, isDefault) {
			first = append(first, l.class(source.Type()))
		}
	}
	return first
}

// addHiddenFields gives a library class the slots that package machine names.
func (l *linker) addHiddenFields(class *bc.Class, source *java.Class) {
	add := func(name string, kind bc.Kind) { l.addField(class, &bc.Field{Name: name, Kind: kind}, false) }
	switch source.Name {
	case "String":
		add("value", bc.Ref)
	case "StringBuilder", "StringBuffer":
		add("value", bc.Ref)
		add("count", bc.Int)
	case "Throwable":
		add("message", bc.Ref)
		add("cause", bc.Ref)
	case "Class", "PrintStream":
		add("number", bc.Int)
	}
	if primitive := source.Type().Unboxed(); primitive.IsPrimitive() {
		class.Boxed = kindOf(primitive)
		l.Boxes[class.Boxed] = class
		l.addField(class, &bc.Field{Name: "value", Kind: class.Boxed, Immutable: true}, false)
	}
}

func (l *linker) addField(owner *bc.Class, field *bc.Field, static bool) *bc.Field {
	field.ID, field.Owner, l.Fields = int32(len(l.Fields)), owner, append(l.Fields, field)
	if static {
		field.Slot = int32(l.NumStatics)
		l.NumStatics++
	} else {
		field.Slot, owner.Fields = int32(len(owner.Fields)), append(owner.Fields, field)
	}
	return field
}

func (l *linker) field(source *java.Field) *bc.Field {
	field := l.fields[source]
	field.Class = l.typeOf(source.Type).Class
	return field
}

func (l *linker) mirror(class *bc.Class) bc.Word {
	if class.Mirror == 0 {
		class.Mirror = l.literal(l.Class, bc.Word(class.ID))
	}
	return class.Mirror
}

// finishClasses fills in what needs every class and selector to be known.
func (l *linker) finishClasses() {
	// A library method in a table can bring in further classes.
	for id := 0; id < len(l.Classes); id++ {
		class := l.Classes[id]
		l.mirror(class)
		class.Bytes = instanceHeaderBytes
		for _, field := range class.Fields {
			class.Bytes += field.Kind.Bytes()
		}
		class.Bytes = (class.Bytes + 7) &^ 7
		class.Virtuals = make([]*bc.Method, len(l.selectors))
		for selector, declared := range l.selectors {
			if class.Concrete && l.origins[id].IsSubtypeOf(declared.Owner.Type()) {
				class.Virtuals[selector] = l.dispatch(l.origins[id], declared)
			}
		}
	}
	for id, class := range l.Classes {
		class.Supertypes = bc.NewBits(len(l.Classes))
		for other, from := range l.origins {
			if other == id || from.lambda == nil && l.origins[id].IsSubtypeOf(from.Type) {
				class.Supertypes.Add(int32(other))
			}
		}
	}
}

func (l *linker) dispatch(from origin, declared *java.Method) *bc.Method {
	switch inObject := l.lib.Object.Dispatch(declared); {
	case from.lambda != nil && from.lambda.implements.SameSignature(declared):
		return from.lambda.adapter
	case from.IsArray(), from.lambda != nil && inObject.Owner == l.lib.Object:
		return l.method(inObject)
	}
	return l.method(from.Class.Dispatch(declared))
}
