package classpath

import (
	"os"
	"path/filepath"
	"slices"
)

// Image is the classes of a JDK from 9 on, as its jrt: file system shows them. It is safe for concurrent use.
type Image interface {
	Modules() ([]string, error)
	// Files lists a module's class files, named as p/Main$A.class.
	Files(module string) ([]string, error)
	// Read returns fs.ErrNotExist for a file that no module has.
	Read(file string) ([]byte, error)
}

// module is a place in an Image. It reads from all modules.
type module struct {
	image Image
	name  string
}

func (m module) files() ([]string, error) {
	files, err := m.image.Files(m.name)
	slices.Sort(files)
	return slices.Compact(files), err // A JDK may list a file twice once it has been read.
}

func (m module) read(file string) ([]byte, error) { return m.image.Read(file) }

// openSystem opens the JDK's own classes: JDK 8's rt.jar, or else the image.
func (p *Path) openSystem(home string, image Image) error {
	runtime := filepath.Join(home, "jre", "lib", "rt.jar")
	if _, err := os.Stat(runtime); err == nil {
		p.system, err = p.openJar(runtime)
		p.modules["rt.jar"] = p.system
		return err
	}
	names, err := image.Modules()
	for _, name := range names {
		p.modules[name] = module{image, name}
	}
	p.system = module{image: image}
	return err
}

// SystemNames lists the classes of those of the modules that the JDK has. JDK 8 has none, and lists all of its own.
func (p *Path) SystemNames(modules []string) (names []string, err error) {
	for _, name := range append([]string{"rt.jar"}, modules...) {
		if found, ok := p.modules[name]; ok {
			files, err := found.files()
			if err != nil {
				return nil, err
			}
			for _, file := range files {
				names = append(names, className(file))
			}
		}
	}
	return names, nil
}
