package store

import (
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/coldcall/coldcall/internal/badinput"
	"github.com/coldcall/coldcall/internal/classfile/classpath"
	"github.com/coldcall/coldcall/internal/finding"
	"github.com/coldcall/coldcall/internal/target"
)

const (
	manifestName  = "finding.json"
	sourceName    = "Main.java"
	expectedName  = "expected.txt"
	actualName    = "actual.txt"
	minimizedName = "minimized"
)

// manifest is finding.json. What is long or not text stands in files beside it.
type manifest struct {
	Format int `json:"format"`
	*Finding
	Files   []string `json:"files,omitempty"`
	Reports []string `json:"reports,omitempty"`
}

// Pack returns the files of a finding's folder, without its minimized form.
func Pack(f *Finding) ([]File, error) {
	m := manifest{Format: Format, Finding: f}
	files := []File{
		{Name: sourceName, Data: []byte(f.Header + f.Case.Program.Source)},
		{Name: expectedName, Data: []byte(f.Expected.Stdout)},
		{Name: actualName, Data: []byte(f.Actual.Stdout)},
	}
	add := func(extra []File, names *[]string) error {
		for _, file := range extra {
			taken := slices.ContainsFunc(files, func(other File) bool { return other.Name == file.Name })
			if !plainName(file.Name) || taken || file.Name == manifestName || file.Name == minimizedName {
				return fmt.Errorf("finding %s cannot hold a file named %q", f.ID, file.Name)
			}
			files, *names = append(files, file), append(*names, file.Name)
		}
		return nil
	}
	err := add(f.Files, &m.Files)
	if f.Actual.Crash != nil {
		err = errors.Join(err, add(f.Actual.Crash.Files, &m.Reports))
	}
	if err != nil {
		return nil, err
	}
	data, err := json.MarshalIndent(m, "", "  ")
	if err != nil {
		return nil, err
	}
	// The manifest comes last, so that a folder that has one is whole.
	return append(files, File{Name: manifestName, Data: append(data, '\n')}), nil
}

// Unpack reads the finding at the top of a file system, with its minimized form.
func Unpack(folder fs.FS) (*Finding, error) {
	f, err := unpackOne(folder)
	if err != nil {
		return nil, err
	}
	minimized, err := fs.Sub(folder, minimizedName)
	if err != nil {
		return nil, err
	}
	// A lost or damaged minimized form can be made again, and must not hide the original.
	f.Minimized, _ = unpackOne(minimized)
	return f, nil
}

func unpackOne(folder fs.FS) (*Finding, error) {
	data, err := fs.ReadFile(folder, manifestName)
	if err != nil {
		return nil, err
	}
	f := &Finding{}
	m := manifest{Finding: f}
	err = json.Unmarshal(data, &m)
	switch {
	case m.Format > Format:
		return nil, newerFormat("the finding", m.Format)
	case err != nil:
		return nil, fmt.Errorf("%s: %w", manifestName, err)
	case m.Format < 1 || !validID(f.ID) || !f.Kind.Failed() || (f.Kind == finding.Crash || f.Actual.End == target.Crashed) && f.Actual.Crash == nil:
		return nil, fmt.Errorf("%s does not describe a finding", manifestName)
	}
	for _, entry := range f.HeldClasspath {
		if !slices.Contains(m.Files, classpath.HeldJar(entry)) {
			return nil, fmt.Errorf("%s has %q on its class path, which is not among its files", manifestName, entry)
		}
	}
	texts, err := readFiles(folder, []string{sourceName, expectedName, actualName})
	if err != nil {
		return nil, err
	}
	source, headed := strings.CutPrefix(string(texts[0].Data), f.Header)
	if !headed {
		f.Header = "" // The user has edited it.
	}
	f.Case.Program.Source, f.Expected.Stdout, f.Actual.Stdout = source, string(texts[1].Data), string(texts[2].Data)
	if f.Files, err = readFiles(folder, m.Files); err != nil {
		return nil, err
	}
	if f.Actual.Crash != nil {
		f.Actual.Crash.Files, err = readFiles(folder, m.Reports)
	}
	return f, err
}

func readFiles(folder fs.FS, names []string) ([]File, error) {
	var files []File
	for _, name := range names {
		if !plainName(name) {
			return nil, fmt.Errorf("%s names a file outside its folder: %q", manifestName, name)
		}
		data, err := fs.ReadFile(folder, name)
		if err != nil {
			return nil, err
		}
		files = append(files, File{Name: name, Data: data})
	}
	return files, nil
}

// ReadFolder reads a finding's folder, which needs no store around it.
func ReadFolder(dir string) (*Finding, error) {
	f, err := Unpack(os.DirFS(dir))
	if err != nil {
		return nil, badinput.Errorf("cannot read the finding in %s: %w", dir, err)
	}
	if dir, err = filepath.Abs(dir); err != nil {
		return nil, err
	}
	useHeldClasspath(f, dir)
	if f.Minimized != nil {
		useHeldClasspath(f.Minimized, filepath.Join(dir, minimizedName))
	}
	return f, nil
}

// useHeldClasspath makes a case run with the jars in its folder, whatever has become of the originals.
func useHeldClasspath(f *Finding, dir string) {
	if f.HeldClasspath == nil {
		return
	}
	f.Case.Program.Classpath = nil
	for _, entry := range f.HeldClasspath {
		// Join would drop the slash that marks a folder within a jar.
		f.Case.Program.Classpath = append(f.Case.Program.Classpath, dir+string(filepath.Separator)+entry)
	}
}

// WriteFolder writes a finding's files into dir, without its minimized form.
func WriteFolder(dir string, f *Finding) error {
	files, err := Pack(f)
	if err != nil {
		return err
	}
	if err := os.MkdirAll(dir, 0o755); err != nil {
		return err
	}
	for _, file := range files {
		if err := writeSynced(filepath.Join(dir, file.Name), file.Data, file.Mode()); err != nil {
			return err
		}
	}
	return syncFolder(dir)
}

func writeSynced(path string, data []byte, mode fs.FileMode) error {
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_TRUNC, mode)
	if err != nil {
		return err
	}
	_, err = file.Write(data)
	return errors.Join(err, file.Sync(), file.Close())
}

func syncFolder(dir string) error {
	folder, err := os.Open(dir)
	if err != nil {
		return err
	}
	return errors.Join(folder.Sync(), folder.Close())
}

func plainName(name string) bool {
	return filepath.IsLocal(name) && filepath.Base(name) == name && name != "."
}

func validID(id string) bool {
	for _, c := range id {
		if (c < '0' || c > '9') && (c < 'a' || c > 'f') {
			return false
		}
	}
	return id != "" && len(id) <= 64
}
