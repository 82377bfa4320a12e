package classpath

import (
	"fmt"
	"os"
	"path/filepath"
)

// openSystem opens the JDK's own classes: an image, the folders of a build tree, or JDK 8's rt.jar.
func (p *Path) openSystem(home string) error {
	if file, err := os.Open(filepath.Join(home, "lib", "modules")); err == nil {
		p.open = append(p.open, file)
		all, modules, err := readImage(file)
		if err != nil {
			return fmt.Errorf("read %s: %w", file.Name(), err)
		}
		for name, module := range modules {
			p.modules[name] = module
		}
		p.system = []place{all}
		return nil
	}
	if modules, err := os.ReadDir(filepath.Join(home, "modules")); err == nil {
		for _, module := range modules {
			p.modules[module.Name()] = folder(filepath.Join(home, "modules", module.Name()))
			p.system = append(p.system, p.modules[module.Name()])
		}
		return nil
	}
	runtime, err := p.openJar(filepath.Join(home, "jre", "lib", "rt.jar"))
	if err != nil {
		return err
	}
	p.modules["rt.jar"], p.system = runtime, []place{runtime}
	return nil
}
