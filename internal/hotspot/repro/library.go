package repro

import (
	"io/fs"

	"github.com/coldcall/coldcall/internal/hotspot"
	"github.com/coldcall/coldcall/internal/hotspot/library"
	"github.com/coldcall/coldcall/internal/hotspot/worker"
	"github.com/coldcall/coldcall/internal/target"
)

const libraryDriverFile = "LibraryDriver.java"

// libraryDriver fills templates/LibraryDriver.java.
type libraryDriver struct {
	*target.Library
	library.Compilation
	ClassPath []string
}

// libraryLaunch returns the launch of a case that compiles one method of a library.
func libraryLaunch(tested *hotspot.Target, l launch, c target.Case, classPath []string) (launch, error) {
	compilation, err := tested.LibraryCompilation(c)
	if err != nil {
		return launch{}, err
	}
	l.driver, l.entry = &driver{settings: compilation.Settings, Resolves: compilation.Resolves}, "coldcall.worker.LibraryDriver"
	l.flags = l.driver.flags(tested.JDK(), l.flags)
	text, err := render(libraryDriverFile, libraryDriverFile, libraryDriver{c.Program.Library, compilation, classPath})
	if err != nil {
		return launch{}, err
	}
	l.libraryFiles = []target.File{{Name: libraryDriverFile, Data: text}}
	// The driver loads classes just as the worker does.
	for _, name := range []string{"LibraryLoader.java", "InitializerCutter.java", "Members.java"} {
		data, err := fs.ReadFile(worker.Sources(), "java/coldcall/worker/"+name)
		if err != nil {
			return launch{}, err
		}
		l.libraryFiles = append(l.libraryFiles, target.File{Name: name, Data: data})
	}
	return l, nil
}

// driverSources names the Java files that are compiled with the program.
func (l launch) driverSources() []string {
	if l.libraryFiles == nil {
		return []string{driverFile}
	}
	var names []string
	for _, file := range l.libraryFiles {
		names = append(names, file.Name)
	}
	return names
}
