package java

import (
	"embed"
	"io/fs"
	"strings"
	"sync"
)

// stubs declare the library in Java, without bodies. They need no imports.
// Where a method is declared, so is each overload that could be chosen in its place.
//
//go:embed library/*.java.txt
var stubs embed.FS

// Lib is the part of the JDK that programs in the subset may use.
type Lib struct {
	Classes                                                   []*Class
	Object, String, Class, Throwable, RuntimeException, Error *Class

	byBinaryName map[string]*Class
	// bySimpleName holds the top-level classes, whose names are unique across packages.
	bySimpleName map[string]*Class
	boxes        [Double + 1]*Class
}

// shared is written once, on first use.
var shared struct {
	sync.Once
	lib *Lib
}

// Library returns the library, which all files share.
func Library() *Lib {
	shared.Do(func() { shared.lib = readLibrary() })
	return shared.lib
}

// Lookup returns the class with a binary name, or nil.
func (l *Lib) Lookup(binaryName string) *Class { return l.byBinaryName[binaryName] }

// Box returns the class that boxes a primitive kind.
func (l *Lib) Box(kind Kind) *Class { return l.boxes[kind] }

// readLibrary panics if the embedded stubs are broken.
func readLibrary() *Lib {
	lib := &Lib{byBinaryName: map[string]*Class{}, bySimpleName: map[string]*Class{}}

	var checkers []*checker
	for _, name := range must(fs.Glob(stubs, "library/*")) {
		c := newChecker(must(Parse(name, string(must(stubs.ReadFile(name))))), lib)
		c.stub = true
		c.declareClasses()
		lib.add(c)
		checkers = append(checkers, c)
	}
	lib.findWellKnown()
	for _, phase := range []func(*checker){(*checker).linkClasses, (*checker).declareMembers, (*checker).foldFields} {
		for _, c := range checkers {
			phase(c)
		}
	}
	return lib
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func (l *Lib) add(c *checker) {
	for _, class := range c.file.AllClasses {
		if class.Outer == nil {
			if l.bySimpleName[class.Name] != nil {
				c.fail(class.Pos, "class %s is declared twice", class.Name)
			}
			l.bySimpleName[class.Name] = class
		}
		l.Classes = append(l.Classes, class)
		l.byBinaryName[class.BinaryName] = class
	}
}

func (l *Lib) findWellKnown() {
	named := l.bySimpleName
	l.Object, l.String, l.Class = named["Object"], named["String"], named["Class"]
	l.Throwable, l.RuntimeException, l.Error = named["Throwable"], named["RuntimeException"], named["Error"]
	for i, name := range strings.Fields("Boolean Byte Short Character Integer Long Float Double") {
		kind := Boolean + Kind(i)
		l.boxes[kind], named[name].boxes = named[name], kind
	}
}
