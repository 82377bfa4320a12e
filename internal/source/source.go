// Package source reads Java files as people have them.
package source

import (
	"bytes"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"unicode/utf8"

	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/coldcall/coldcall/internal/model"
)

// MaxSize is the most bytes that a source file may have.
const MaxSize = 1 << 20

// Read returns the program in a file. The file is UTF-8, UTF-16 with a
// byte-order mark, or else taken as Latin-1.
func Read(path string) (model.Program, error) {
	file, err := os.Open(path)
	if err != nil {
		return model.Program{}, &model.InputError{Cause: err}
	}
	defer file.Close()
	data, err := io.ReadAll(io.LimitReader(file, MaxSize+1))
	if err != nil {
		return model.Program{}, &model.InputError{Cause: err}
	}
	if len(data) > MaxSize {
		return model.Program{}, model.BadInput("%s is larger than the limit of %d MiB for a source file", path, MaxSize>>20)
	}
	fallback := unicode.UTF8
	if !utf8.Valid(data) {
		fallback = charmap.ISO8859_1
	}
	text, _, err := transform.Bytes(unicode.BOMOverride(fallback.NewDecoder()), data)
	if err != nil || bytes.IndexByte(text, 0) >= 0 {
		return model.Program{}, model.BadInput("%s is not Java source text: it holds binary data", path)
	}
	return model.Program{Name: filepath.Base(path), Source: string(text)}, nil
}

// Find returns the paths of the Java files in a folder and below it, in order.
func Find(dir string) ([]string, error) {
	var paths []string
	err := filepath.WalkDir(dir+string(filepath.Separator), func(path string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() && filepath.Ext(path) == ".java" {
			paths = append(paths, path)
		}
		return err
	})
	if err != nil {
		return nil, &model.InputError{Cause: err}
	}
	if len(paths) == 0 {
		return nil, model.BadInput("%s holds no .java file", dir)
	}
	return paths, nil
}

// Classpath splits a class path and makes its entries absolute, since JVMs run
// in folders of their own. An entry that ends in * stands for a folder's jars.
func Classpath(list string) ([]string, error) {
	var entries []string
	for _, entry := range filepath.SplitList(list) {
		entry, err := filepath.Abs(entry)
		if err != nil {
			return nil, err
		}
		dir, name := filepath.Split(entry)
		if name != "*" {
			if _, err := os.Stat(entry); err != nil {
				return nil, model.BadInput("class path: %w", err)
			}
			entries = append(entries, entry)
			continue
		}
		files, err := os.ReadDir(dir)
		if err != nil {
			return nil, model.BadInput("class path: %w", err)
		}
		for _, file := range files {
			if filepath.Ext(file.Name()) == ".jar" {
				entries = append(entries, filepath.Join(dir, file.Name()))
			}
		}
	}
	return entries, nil
}
