// Package output writes to the places that a user names. It replaces only what coldcall wrote and nobody has edited.
package output

import (
	"bytes"
	"crypto/sha256"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"syscall"

	"github.com/coldcall/coldcall/internal/badinput"
	"github.com/coldcall/coldcall/internal/target"
)

// sumsName lists what coldcall has written to a folder, in the format of sha256sum.
const sumsName = ".coldcall-sums"

// SealStart opens the comment that ends a page, and holds the checksum of the rest.
const SealStart = "<!-- coldcall sha256 "

func sumLine(name string, data []byte) []byte {
	return fmt.Appendf(nil, "%x  %s\n", sha256.Sum256(data), name)
}

func sealed(page []byte) []byte {
	return fmt.Appendf(bytes.Clone(page), "%s%x -->\n", SealStart, sha256.Sum256(page))
}

// CheckFolder returns a badinput.Error if one of the files could not be written to dir. Only their names count.
func CheckFolder(dir string, files []target.File) error {
	sums, _ := os.ReadFile(filepath.Join(dir, sumsName)) // Without it, nothing there is coldcall's.
	for _, file := range files {
		if err := check(filepath.Join(dir, file.Name), func(old []byte) bool { return bytes.Contains(sums, sumLine(file.Name, old)) }); err != nil {
			return err
		}
	}
	return nil
}

// WriteFolder writes none of the files if CheckFolder refuses one. Their names may have folders.
func WriteFolder(dir string, files []target.File) error {
	if err := CheckFolder(dir, files); err != nil {
		return err
	}
	// The list comes first and keeps its old lines, so that a write that is cut off can be repeated.
	sums, _ := os.ReadFile(filepath.Join(dir, sumsName))
	for _, file := range files {
		if line := sumLine(file.Name, file.Data); !bytes.Contains(sums, line) {
			sums = append(sums, line...)
		}
	}
	for _, file := range append([]target.File{{Name: sumsName, Data: sums}}, files...) {
		if err := write(filepath.Join(dir, file.Name), file.Data, file.Mode()); err != nil {
			return err
		}
	}
	return nil
}

// CheckPage returns a badinput.Error if WritePage could not write to path.
func CheckPage(path string) error {
	return check(path, func(old []byte) bool {
		at := bytes.LastIndex(old, []byte(SealStart))
		return at >= 0 && bytes.Equal(old, sealed(old[:at]))
	})
}

// WritePage writes HTML or SVG.
func WritePage(path string, page []byte) error {
	if err := CheckPage(path); err != nil {
		return err
	}
	return write(path, sealed(page), 0o644)
}

// check lets empty files, devices and pipes pass, which have nothing to lose.
func check(path string, isOwn func(old []byte) bool) error {
	const writable = 2
	info, err := os.Stat(path)
	existing := path
	for errors.Is(err, fs.ErrNotExist) && existing != filepath.Dir(existing) {
		existing = filepath.Dir(existing)
		_, err = os.Stat(existing)
	}
	if err == nil {
		err = syscall.Access(existing, writable)
	}
	switch {
	case err != nil:
		return badinput.Errorf("cannot write %s: %w", path, err)
	case info == nil:
		return nil
	case info.IsDir():
		return badinput.Errorf("cannot write %s: it is a directory", path)
	case !info.Mode().IsRegular() || info.Size() == 0:
		return nil
	}
	if old, err := os.ReadFile(path); err != nil || !isOwn(old) {
		return badinput.Errorf("%s would be overwritten, and is not as coldcall wrote it: move it away, or name another place", path)
	}
	return nil
}

func write(path string, data []byte, mode fs.FileMode) error {
	err := os.MkdirAll(filepath.Dir(path), 0o755)
	if err == nil {
		err = os.WriteFile(path, data, mode)
	}
	if errors.Is(err, syscall.ENOSPC) || errors.Is(err, syscall.EDQUOT) {
		_ = os.Truncate(path, 0) // Half a file would pass for the user's.
	}
	return err
}

// Replace writes a file that the caller has read, and whose text it keeps. The old one stays if that fails.
func Replace(path string, data []byte) error {
	if real, err := filepath.EvalSymlinks(path); err == nil {
		path = real
	}
	if err := check(path, func([]byte) bool { return true }); err != nil {
		return err
	}
	if info, err := os.Stat(path); err == nil && !info.Mode().IsRegular() {
		return write(path, data, 0o644)
	}
	next := path + ".coldcall"
	defer os.Remove(next)
	if err := write(next, data, 0o644); err != nil {
		return err
	}
	return os.Rename(next, path)
}
