package gen

import (
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/coldcall/coldcall/internal/target"
)

// unit holds the members of class Main as they are made.
type unit struct {
	classes []*class
	statics []static
	// methods holds the finished static methods. Only they can be called, so
	// the call graph has no cycle but those that recursion writes.
	methods []method
	// virtuals and shared are finished too: instance methods, and those for arguments of many kinds.
	virtuals, shared []method
	// reusable holds the tests that other roots may call.
	reusable []method
	// defined holds all static methods, for cutting.
	defined []definition
	// itemMethods holds the text of tItem's members.
	itemMethods []string
	// tests holds run's calls of the tests.
	tests []string
	// fields and members are text: static fields in the order of their
	// initialization, and methods and nested classes.
	fields, members       []string
	provided              []string
	serial, kernels, cuts int
	// concatenates asks for string concatenation by invokedynamic.
	concatenates bool
	// libraryCalls counts the calls that bring much of the JDK with them when they are inlined.
	libraryCalls int
	// operations are for Operations.
	operations []string
}

// unique returns a member name that no other has.
func (u *unit) unique(stem string) string {
	u.serial++
	return stem + strconv.Itoa(u.serial)
}

// first is true only the first time that it is asked about a name.
func (u *unit) first(name string) bool {
	if slices.Contains(u.provided, name) {
		return false
	}
	u.provided = append(u.provided, name)
	return true
}

// provide adds a member with a fixed text, once, and returns its name.
func (u *unit) provide(name, text string) string {
	if u.first(name) {
		u.members = append(u.members, indent(text))
	}
	return name
}

// provideField adds a static field, once, and returns its name. declaration has a %s for that.
func (u *unit) provideField(name, declaration string) string {
	if u.first(name) {
		u.fields = append(u.fields, code(declaration, name))
	}
	return name
}

// indent moves text one level in, and ends it with a line break.
func indent(text string) string {
	var out strings.Builder
	for line := range strings.Lines(strings.TrimSuffix(text, "\n") + "\n") {
		out.WriteString(indentation + line)
	}
	return out.String()
}

func (g *generator) source() string {
	driver := g.driver()
	var parts []string
	if len(g.fields) > 0 {
		parts = append(parts, indent(strings.Join(g.fields, "\n")))
	}
	if g.has(lambdas) {
		parts = append(parts, indent(code("interface %s {\n    int apply(int x);\n}", tOp)))
	}
	rest := slices.Concat(g.members, driver)
	parts = slices.Concat(parts, g.classTexts(strings.Join(slices.Concat(parts, rest), "")), rest)
	text := "public class Main {\n" + strings.Join(parts, "\n") + "}\n"
	return g.imports(text) + text
}

var className = regexp.MustCompile(`[^.\w][A-Z]\w+`)

func (g *generator) imports(text string) string {
	known := map[string]string{"Arrays": "java.util.Arrays", "Objects": "java.util.Objects", "ByteOrder": "java.nio.ByteOrder", "Unsafe": "jdk.internal.misc.Unsafe"}
	for _, name := range []string{"MethodHandle", "MethodHandles", "MethodType", "VarHandle"} {
		known[name] = "java.lang.invoke." + name
	}
	if g.library != nil {
		maps.Copy(known, g.library.imports)
	}
	var lines []string
	if g.concatenates {
		lines = append(lines, "import "+target.ConcatFactory+";\n")
	}
	for _, mention := range className.FindAllString(text, -1) {
		if name, ok := known[mention[1:]]; ok {
			lines = append(lines, "import "+name+";\n")
		}
	}
	if slices.Sort(lines); len(lines) == 0 {
		return ""
	}
	return strings.Join(slices.Compact(lines), "") + "\n"
}
