package classpath

import (
	"errors"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/coldcall/coldcall/internal/badinput"
	"github.com/coldcall/coldcall/internal/target"
)

const (
	modulesInput = "modules"
	maxListSize  = 64 << 20
)

// Survey puts inputs on the path, then dependencies, and lists the inputs' classes, each
// input's in order of name. An input is a jar, a folder of classes or jars, "folder/*" for
// its jars, a .lst file of class names, "modules" or "modules:a,b".
func (p *Path) Survey(inputs, dependencies []string) ([]target.LibraryClass, error) {
	s := surveyor{path: p, seen: map[string]bool{}, jars: map[string]bool{}}
	for _, input := range inputs {
		before := len(s.members) + s.repeats
		if err := s.addInput(input); err != nil {
			return nil, err
		}
		if len(s.members)+s.repeats == before {
			return nil, badinput.Errorf("%s holds no class", input)
		}
	}
	for _, entry := range dependencies {
		if err := p.add(entry); err != nil {
			return nil, err
		}
	}
	return s.members, nil
}

type surveyor struct {
	path    *Path
	members []target.LibraryClass
	seen    map[string]bool
	// jars holds real paths, since a folder often has several links to one jar, and repeats counts those.
	jars    map[string]bool
	repeats int
}

func (s *surveyor) addInput(input string) error {
	if names, ok := strings.CutPrefix(input, modulesInput+":"); ok {
		return s.addModules(strings.Split(names, ","))
	}
	if input == modulesInput {
		return s.addModules(slices.Sorted(maps.Keys(s.path.modules)))
	}
	path, err := filepath.Abs(input)
	if err != nil {
		return err
	}
	if dir, name := filepath.Split(path); name == "*" {
		return s.addJars(dir, false)
	}
	info, err := os.Stat(path)
	switch {
	case err != nil:
		return &badinput.Error{Cause: err}
	case info.IsDir():
		return s.addFolder(path)
	case filepath.Ext(path) == ".lst" && info.Mode().IsRegular() && info.Size() <= maxListSize:
		return s.addList(path)
	}
	return s.addJar(path)
}

func (s *surveyor) addModules(names []string) error {
	for _, name := range names {
		module := s.path.modules[name]
		if module == nil {
			return badinput.Errorf("the JDK has no module %q: it has %s", name, strings.Join(slices.Sorted(maps.Keys(s.path.modules)), ", "))
		}
		files, err := module.files()
		if err != nil {
			return err
		}
		for _, file := range files {
			s.addClass(className(file), false)
		}
	}
	return nil
}

func (s *surveyor) addList(path string) error {
	text, err := os.ReadFile(path)
	if err != nil {
		return &badinput.Error{Cause: err}
	}
	for line := range strings.Lines(strings.TrimPrefix(string(text), "\ufeff")) {
		if line, _, _ = strings.Cut(line, "#"); strings.TrimSpace(line) != "" {
			s.addClass(className(strings.TrimSpace(line)), false)
		}
	}
	return nil
}

func (s *surveyor) addFolder(dir string) error {
	files, err := folder(dir).files()
	if err != nil {
		return err
	}
	if len(files) > 0 {
		s.addPlace(dir, folder(dir), files)
	}
	return s.addJars(dir, true)
}

func (s *surveyor) addJars(dir string, deep bool) error {
	jars, err := folder(dir).find(archiveSuffixes...)
	if err != nil {
		return err
	}
	for _, jar := range jars {
		path := filepath.Join(dir, jar)
		// Package managers leave links to jars that are not installed.
		if _, err := os.Stat(path); errors.Is(err, fs.ErrNotExist) || !deep && strings.Contains(jar, "/") {
			continue
		}
		if err := s.addJar(path); err != nil {
			return err
		}
	}
	return nil
}

func (s *surveyor) addJar(path string) error {
	real, err := filepath.EvalSymlinks(path)
	if err != nil {
		return &badinput.Error{Cause: err}
	}
	if s.jars[real] {
		s.repeats++
		return nil
	}
	s.jars[real] = true
	outer, err := s.path.openJar(path)
	if err != nil {
		return err
	}
	return s.addWithInner(outer)
}

func (s *surveyor) addWithInner(outer *jar) error {
	s.addArchive(outer)
	for _, name := range outer.inner {
		switch inner, err := s.path.openInner(outer, name); {
		case err == nil && strings.HasSuffix(name, ".war"):
			if err := s.addWithInner(inner); err != nil {
				return err
			}
		case err == nil:
			s.addArchive(inner)
		case badinput.Is(err) && !errors.Is(err, errTooLarge):
			s.members = append(s.members, target.LibraryClass{Name: name, Skip: target.SkipCorrupt})
		default:
			return err
		}
	}
	return nil
}

func (s *surveyor) addArchive(j *jar) {
	files, _ := j.files() // A jar's index is in memory.
	s.addPlace(j.name, j, files)
	for _, file := range j.otherRelease {
		s.members = append(s.members, target.LibraryClass{Name: file, Skip: target.SkipNewerJava})
	}
}

func (s *surveyor) addPlace(entry string, found place, files []string) {
	s.path.append(entry, found)
	for _, file := range files {
		name := className(file)
		if strings.Contains(strings.TrimSuffix(file, classSuffix), ".") {
			s.members = append(s.members, target.LibraryClass{Name: file, Skip: target.SkipMisplaced})
		} else {
			s.addClass(name, s.path.InJDK(name))
		}
	}
}

func (s *surveyor) addClass(name string, shadowed bool) {
	member := target.LibraryClass{Name: name}
	switch {
	case name == "module-info":
		member.Skip = target.SkipModuleInfo
	case shadowed:
		member.Skip = target.SkipShadowed
	case s.seen[name]:
		member.Skip = target.SkipDuplicate
	default:
		s.seen[name] = true
	}
	s.members = append(s.members, member)
}

// NamesClasses reports whether an input names classes and holds none, so that they may be any of the JDK's.
func NamesClasses(input string) bool {
	return input == modulesInput || strings.HasPrefix(input, modulesInput+":") || filepath.Ext(input) == ".lst"
}

// HoldsClasses reports whether dir is a folder with a class file or a jar in it.
func HoldsClasses(dir string) bool {
	found, _ := folder(dir).find(append([]string{classSuffix}, archiveSuffixes...)...) // What cannot be read holds none.
	return len(found) > 0
}
