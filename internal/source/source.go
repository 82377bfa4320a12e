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

	"github.com/coldcall/coldcall/internal/badinput"
	"github.com/coldcall/coldcall/internal/target"
)

// MaxSize is the most bytes that a source file may have.
const MaxSize = 1 << 20

// Read returns the program in a file.
func Read(path string) (target.Program, error) {
	text, err := ReadText(path)
	return target.Program{Name: filepath.Base(path), Source: text}, err
}

// ReadText returns a source file or a diff. The file is UTF-8, UTF-16 with a
// byte-order mark, or else taken as Latin-1.
func ReadText(path string) (string, error) {
	file, err := os.Open(path)
	if err != nil {
		return "", &badinput.Error{Cause: err}
	}
	defer file.Close()
	data, err := io.ReadAll(io.LimitReader(file, MaxSize+1))
	if err != nil {
		return "", &badinput.Error{Cause: err}
	}
	if len(data) > MaxSize {
		return "", badinput.Errorf("%s is larger than the limit of %d MiB for a source file", path, MaxSize>>20)
	}
	fallback := unicode.UTF8
	if !utf8.Valid(data) {
		fallback = charmap.ISO8859_1
	}
	text, _, err := transform.Bytes(unicode.BOMOverride(fallback.NewDecoder()), data)
	if err != nil || bytes.IndexByte(text, 0) >= 0 {
		return "", badinput.Errorf("%s is not source text: it holds binary data", path)
	}
	return string(text), nil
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
		return nil, &badinput.Error{Cause: err}
	}
	if len(paths) == 0 {
		return nil, badinput.Errorf("%s holds no .java file", dir)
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
				return nil, badinput.Errorf("class path: %w", err)
			}
			entries = append(entries, entry)
			continue
		}
		files, err := os.ReadDir(dir)
		if err != nil {
			return nil, badinput.Errorf("class path: %w", err)
		}
		for _, file := range files {
			if filepath.Ext(file.Name()) == ".jar" {
				entries = append(entries, filepath.Join(dir, file.Name()))
			}
		}
	}
	return entries, nil
}

// JavaFiles returns the input if it is a Java file, and those in it if it is a folder.
func JavaFiles(input string) []string {
	if info, err := os.Stat(input); err == nil && info.IsDir() {
		files, _ := Find(input) // Its caller says what is wrong with a folder that has none.
		return files
	}
	if filepath.Ext(input) == ".java" {
		return []string{input}
	}
	return nil
}
