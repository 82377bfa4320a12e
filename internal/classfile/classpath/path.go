// Package classpath finds class files where a JVM would: in its JDK, in folders
// and in jars, multi-release and nested ones included.
package classpath

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"strings"

	"github.com/coldcall/coldcall/internal/classfile"
)

// The limits on what an archive unpacks to.
const (
	MaxClassSize   = 16 << 20
	MaxArchiveSize = 1 << 30
)

const classSuffix = ".class"

// ErrMisplaced means that a class file declares another name than its path gives it.
var ErrMisplaced = errors.New("its path does not match its name")

// place is one entry of a class path. Its files are named as p/Main$A.class.
type place interface {
	// files lists the class files, sorted.
	files() ([]string, error)
	// read returns fs.ErrNotExist for a file that is elsewhere.
	read(file string) ([]byte, error)
}

// Path is a JDK's classes and then a class path. Once it is filled, it is safe for concurrent use.
type Path struct {
	feature int
	modules map[string]place
	// system reads all of the JDK, and user holds the places of entries.
	system  place
	user    []place
	entries []string
	jars    map[string]*jar
	open    []io.Closer
}

// Open returns the path of the JDK at home, whose release is feature, with
// entries after it. An entry is an absolute path, or one of Entries.
func Open(home string, feature int, image Image, entries []string) (*Path, error) {
	p := &Path{feature: feature, modules: map[string]place{}, jars: map[string]*jar{}}
	err := p.openSystem(home, image)
	for _, entry := range entries {
		if err == nil {
			err = p.add(entry)
		}
	}
	if err != nil {
		return nil, errors.Join(err, p.Close())
	}
	return p, nil
}

// Entries returns the class path. A folder or a jar inside a jar is written outer.jar!/inner.
func (p *Path) Entries() []string { return p.entries }

// Close closes the archives.
func (p *Path) Close() error {
	var errs []error
	for _, file := range p.open {
		errs = append(errs, file.Close())
	}
	return errors.Join(errs...)
}

func (p *Path) add(entry string) error {
	found, err := p.openEntry(entry)
	if err == nil {
		p.append(entry, found)
	}
	return err
}

func (p *Path) append(entry string, found place) {
	p.entries, p.user = append(p.entries, entry), append(p.user, found)
}

func (p *Path) openEntry(entry string) (place, error) {
	if info, err := os.Stat(entry); err == nil && info.IsDir() {
		return folder(entry), nil
	}
	return p.openNested(entry)
}

// openNested opens an archive once, however many entries lie in it.
func (p *Path) openNested(entry string) (j *jar, err error) {
	if j = p.jars[entry]; j != nil {
		return j, nil
	}
	if outer, inner := splitNested(entry); outer == entry {
		j, err = p.openJar(entry)
	} else if j, err = p.openNested(outer); err == nil {
		j, err = p.openInner(j, inner)
	}
	p.jars[entry] = j
	return j, err
}

// splitNested returns the archive that an entry is or lies in, and its place in there. A file's own name may hold the mark.
func splitNested(entry string) (file, inner string) {
	at := strings.LastIndex(entry, nestMark)
	if _, err := os.Stat(entry); err == nil || at < 0 {
		return entry, ""
	}
	return entry[:at], entry[at+len(nestMark):]
}

// Class reads and parses the class with a binary name. It returns fs.ErrNotExist if there is none.
func (p *Path) Class(name string) (*classfile.Class, error) { return p.parse(name, classfile.Parse) }

func (p *Path) parse(name string, parse func([]byte) (*classfile.Class, error)) (*classfile.Class, error) {
	data, err := readFirst(name, p.system)
	if errors.Is(err, fs.ErrNotExist) {
		data, err = readFirst(name, p.user...)
	}
	if err != nil {
		return nil, err
	}
	class, err := parse(data)
	if err == nil && class.Name != name {
		return nil, fmt.Errorf("%w, %s", ErrMisplaced, class.Name)
	}
	return class, err
}

// NewLookup returns a function, for one goroutine, that gives each class once
// and keeps it. It gives nil where Class fails.
func (p *Path) NewLookup() func(name string) *classfile.Class { return p.newLookup(classfile.Parse) }

// NewCodeLookup is NewLookup for classes with their instructions.
func (p *Path) NewCodeLookup() func(name string) *classfile.Class {
	return p.newLookup(classfile.ParseCode)
}

func (p *Path) newLookup(parse func([]byte) (*classfile.Class, error)) func(name string) *classfile.Class {
	known := map[string]*classfile.Class{}
	return func(name string) *classfile.Class {
		class, seen := known[name]
		if !seen {
			class, _ = p.parse(name, parse)
			known[name] = class
		}
		return class
	}
}

// InJDK reports whether the class is the JDK's own.
func (p *Path) InJDK(name string) bool {
	_, err := readFirst(name, p.system)
	return err == nil
}

func readFirst(name string, places ...place) ([]byte, error) {
	file := strings.ReplaceAll(name, ".", "/") + classSuffix
	for _, candidate := range places {
		if data, err := candidate.read(file); !errors.Is(err, fs.ErrNotExist) {
			return data, err
		}
	}
	return nil, fs.ErrNotExist
}

func className(file string) string {
	return strings.ReplaceAll(strings.TrimSuffix(file, classSuffix), "/", ".")
}

func readBounded(r io.Reader) ([]byte, error) {
	data, err := io.ReadAll(io.LimitReader(r, MaxClassSize+1))
	if len(data) > MaxClassSize {
		return nil, fmt.Errorf("it is larger than the limit of %d MiB", MaxClassSize>>20)
	}
	return data, err
}
