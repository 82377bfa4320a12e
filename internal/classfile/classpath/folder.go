package classpath

import (
	"io/fs"
	"os"
	"path"
	"slices"

	"github.com/coldcall/coldcall/internal/badinput"
)

// folder is a folder of class files.
type folder string

func (f folder) files() ([]string, error) { return f.find(classSuffix) }

// find lists the files at any depth that have one of the extensions.
func (f folder) find(extensions ...string) ([]string, error) {
	var found []string
	err := fs.WalkDir(os.DirFS(string(f)), ".", func(file string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() && slices.Contains(extensions, path.Ext(file)) {
			found = append(found, file)
		}
		return err
	})
	if err != nil {
		return nil, badinput.Errorf("%s: %w", f, err)
	}
	slices.Sort(found)
	return found, nil
}

func (f folder) read(file string) ([]byte, error) {
	root := os.DirFS(string(f))
	// Opening a named pipe would block.
	if info, err := fs.Stat(root, file); err != nil || !info.Mode().IsRegular() {
		return nil, fs.ErrNotExist
	}
	opened, err := root.Open(file)
	if err != nil {
		return nil, err
	}
	defer opened.Close()
	return readBounded(opened)
}
