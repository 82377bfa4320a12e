package classpath

import (
	"archive/zip"
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"maps"
	"os"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/coldcall/coldcall/internal/badinput"
)

const (
	nestMark      = "!/"
	manifestFile  = "META-INF/MANIFEST.MF"
	versionFolder = "META-INF/versions/"
	jmodFolder    = "classes/"
)

var (
	archiveSuffixes = []string{".jar", ".war", ".ear", ".jmod"}
	errTooLarge     = errors.New("unpacks past the limit")
	multiRelease    = regexp.MustCompile(`(?im)^Multi-Release: *true\s*$`)
	// innerFolder matches where executable jars and web archives keep their own classes.
	innerFolder = regexp.MustCompile(`^(?:BOOT|WEB)-INF/classes/`)
)

// jar is an archive, or a folder in one.
type jar struct {
	name    string
	archive *zip.Reader
	classes map[string]*zip.File
	// otherRelease lists the versioned class files that stand in for no class on this JDK.
	otherRelease []string
	// inner lists the folders of classes, which end in a slash, and then the jars within.
	inner []string
	// unpacked is shared with the jars within, so that the limit holds for all of them together.
	unpacked *uint64
}

func (p *Path) openJar(path string) (*jar, error) {
	if info, err := os.Stat(path); err == nil && !info.Mode().IsRegular() {
		return nil, badinput.Errorf("%s is not a jar: it is no plain file", path)
	}
	file, err := os.Open(path)
	if err != nil {
		return nil, &badinput.Error{Cause: err}
	}
	p.open = append(p.open, file)
	return p.readJar(path, file, new(uint64))
}

func (p *Path) readJar(name string, file *os.File, unpacked *uint64) (*jar, error) {
	info, err := file.Stat()
	if err != nil {
		return nil, err
	}
	start := zip64Start(file, info.Size())
	archive, err := zip.NewReader(io.NewSectionReader(file, start, info.Size()-start), info.Size()-start)
	if err != nil && !errors.Is(err, zip.ErrInsecurePath) {
		return nil, badinput.Errorf("%s is not a jar, or is cut short: %w", name, err)
	}
	// The reader holds each entry to its declared size.
	for _, entry := range archive.File {
		size := entry.UncompressedSize64
		if strings.HasSuffix(entry.Name, classSuffix) && size > MaxClassSize {
			return nil, badinput.Errorf("%s: %q %w of %d MiB for a class", name, entry.Name, errTooLarge, MaxClassSize>>20)
		}
		if *unpacked += min(size, MaxArchiveSize+1); *unpacked > MaxArchiveSize {
			return nil, badinput.Errorf("%s %w of %d MiB for a jar", name, errTooLarge, MaxArchiveSize>>20)
		}
	}
	j := &jar{name: name, archive: archive, unpacked: unpacked}
	j.index(p.feature)
	return j, nil
}

// zip64Start returns the length of a launch script that was put before a zip64 archive, or 0.
// It is the distance from where the locator says that the zip64 end record is to where it is.
func zip64Start(file io.ReaderAt, size int64) int64 {
	const recordSize, longestTail = 56, 1<<16 + 100
	tail := make([]byte, min(size, longestTail))
	_, err := file.ReadAt(tail, size-int64(len(tail)))
	locator := bytes.LastIndex(tail, []byte("PK\x05\x06")) - 20
	if err != nil || locator < recordSize || !bytes.HasPrefix(tail[locator-recordSize:], []byte("PK\x06\x06")) {
		return 0
	}
	record := size - int64(len(tail)-locator+recordSize)
	return record - int64(min(binary.LittleEndian.Uint64(tail[locator+8:]), uint64(record)))
}

func (j *jar) index(feature int) {
	j.classes = map[string]*zip.File{}
	if manifest := j.entry(manifestFile); manifest == nil {
		feature = 0
	} else if text, _ := readEntry(manifest); !multiRelease.Match(text) {
		feature = 0
	}
	chosen := map[string]int{}
	var folders, jars, newer []string
	for _, entry := range j.archive.File {
		file, version := splitVersion(entry.Name)
		switch prefix := innerFolder.FindString(file); {
		case strings.HasSuffix(file, ".jar"), strings.HasSuffix(file, ".war") && strings.HasSuffix(j.name, ".ear"):
			jars = append(jars, entry.Name)
		case !strings.HasSuffix(file, classSuffix):
		case strings.HasSuffix(j.name, ".jmod") && strings.HasPrefix(file, jmodFolder):
			folders = append(folders, jmodFolder)
		case prefix != "":
			folders = append(folders, prefix)
		case version > feature || version > 0 && feature < 9:
			newer = append(newer, entry.Name)
		case version >= chosen[file]:
			if j.classes[file] = entry; version > 0 {
				chosen[file] = version
			}
		}
	}
	j.otherRelease = slices.DeleteFunc(newer, func(name string) bool {
		file, _ := splitVersion(name)
		return j.classes[file] != nil
	})
	slices.Sort(folders)
	slices.Sort(jars)
	j.inner = slices.Compact(append(folders, jars...))
}

// splitVersion returns 0 for a file outside META-INF/versions.
func splitVersion(name string) (file string, version int) {
	rest, versioned := strings.CutPrefix(name, versionFolder)
	number, file, _ := strings.Cut(rest, "/")
	version, err := strconv.Atoi(number)
	if !versioned || err != nil || version <= 0 {
		return name, 0
	}
	return file, version
}

func (j *jar) entry(name string) *zip.File {
	if i := slices.IndexFunc(j.archive.File, func(f *zip.File) bool { return f.Name == name }); i >= 0 {
		return j.archive.File[i]
	}
	return nil
}

func (p *Path) openInner(outer *jar, inner string) (*jar, error) {
	name := outer.name + nestMark + inner
	if strings.HasSuffix(inner, "/") {
		j := &jar{name: name, classes: map[string]*zip.File{}}
		for _, entry := range outer.archive.File {
			if file, ok := strings.CutPrefix(entry.Name, inner); ok && strings.HasSuffix(file, classSuffix) {
				j.classes[file] = entry
			}
		}
		return j, nil
	}
	entry := outer.entry(inner)
	if entry == nil {
		return nil, badinput.Errorf("%s: %w", name, fs.ErrNotExist)
	}
	// A file without a name keeps the jar out of memory, and is gone however coldcall ends.
	file, err := os.CreateTemp("", "coldcall-*.jar")
	if err != nil {
		return nil, err
	}
	p.open = append(p.open, file)
	if err := os.Remove(file.Name()); err != nil {
		return nil, err
	}
	if err := unpack(file, entry); err != nil {
		if _, isWrite := errors.AsType[*fs.PathError](err); isWrite {
			return nil, fmt.Errorf("unpack %s: %w", name, err)
		}
		return nil, badinput.Errorf("%s: %w", name, err)
	}
	return p.readJar(name, file, outer.unpacked)
}

func unpack(to io.Writer, entry *zip.File) error {
	from, err := entry.Open()
	if err != nil {
		return err
	}
	defer from.Close()
	_, err = io.Copy(to, from)
	return err
}

func (j *jar) files() ([]string, error) { return slices.Sorted(maps.Keys(j.classes)), nil }

func (j *jar) read(file string) ([]byte, error) {
	if entry := j.classes[file]; entry != nil {
		return readEntry(entry)
	}
	return nil, fs.ErrNotExist
}

func readEntry(entry *zip.File) ([]byte, error) {
	opened, err := entry.Open()
	if err != nil {
		return nil, err
	}
	defer opened.Close()
	return readBounded(opened)
}
