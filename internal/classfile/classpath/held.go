package classpath

import (
	"archive/zip"
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"slices"
	"strings"

	"github.com/coldcall/coldcall/internal/target"
)

// MaxHeldSize bounds the copy of a class path that one finding holds.
const MaxHeldSize = 64 << 20

var errNoRoom = errors.New("too large to hold")

// Hold copies a class path into jars, and returns them with the same path in
// terms of their names. It returns neither if they would exceed MaxHeldSize.
func Hold(entries []string) (held []string, jars []target.File, err error) {
	var originals []string
	room := int64(MaxHeldSize)
	for _, entry := range entries {
		outer, inner := splitNested(entry)
		for inner != "" {
			outer, inner = splitNested(outer)
		}
		if !slices.Contains(originals, outer) {
			data, err := asJar(outer, &room)
			if errors.Is(err, errNoRoom) {
				return nil, nil, nil
			}
			if err != nil {
				return nil, nil, fmt.Errorf("copy the class path: %w", err)
			}
			originals = append(originals, outer)
			jars = append(jars, target.File{Name: fmt.Sprintf("classpath-%d.jar", len(originals)), Data: data})
		}
		held = append(held, jars[slices.Index(originals, outer)].Name+entry[len(outer):])
	}
	return held, jars, nil
}

// HeldJar returns the name of the jar that an entry of a held class path is or lies in.
func HeldJar(entry string) string {
	jar, _, _ := strings.Cut(entry, nestMark)
	return jar
}

// asJar takes what it reads out of room.
func asJar(entry string, room *int64) ([]byte, error) {
	info, err := os.Stat(entry)
	if err != nil {
		return nil, err
	}
	if !info.IsDir() {
		if *room -= info.Size(); *room < 0 {
			return nil, errNoRoom
		}
		return os.ReadFile(entry)
	}
	var jar bytes.Buffer
	archive, dir := zip.NewWriter(&jar), os.DirFS(entry)
	err = fs.WalkDir(dir, ".", func(name string, file fs.DirEntry, err error) error {
		if err != nil || file.IsDir() || !isLoadable(name) {
			return nil // A JVM could not have read it either.
		}
		info, err := fs.Stat(dir, name)
		if err != nil || !info.Mode().IsRegular() {
			return nil
		}
		if *room -= info.Size(); *room < 0 {
			return errNoRoom
		}
		data, err := fs.ReadFile(dir, name)
		if err != nil {
			return err
		}
		w, err := archive.Create(name)
		if err == nil {
			_, err = w.Write(data)
		}
		return err
	})
	err = errors.Join(err, archive.Close())
	return jar.Bytes(), err
}

// isLoadable leaves out most of a folder such as ".", since findings get passed on.
func isLoadable(name string) bool {
	return path.Ext(name) == classSuffix || strings.HasPrefix(name, "META-INF/services/")
}
