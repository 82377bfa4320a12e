package hserr

import (
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/coldcall/coldcall/internal/target"
)

// The names of a crash's files in target.Crash.Files.
const (
	ReportFile = "hs_err.log"
	ReplayFile = "replay.log"
)

// maxFile bounds what is kept of each file.
const maxFile = 32 << 20

// Options returns the JVM options that put the files of a crash in dir,
// wherever the JVM runs.
func Options(dir string) []string {
	dir = strings.ReplaceAll(dir, "%", "%%")
	return []string{"-XX:ErrorFile=" + filepath.Join(dir, ReportFile), "-XX:ReplayDataFile=" + filepath.Join(dir, ReplayFile)}
}

// Collect reads the hs_err*.log in the folder of a JVM that has ended, and
// keeps it and any replay*.log in Files. It returns ErrNoReport if there is none.
func Collect(dir string) (Report, error) {
	entries, err := os.ReadDir(dir)
	if err != nil {
		return Report{}, err
	}
	first := func(prefix string) string {
		at := slices.IndexFunc(entries, func(e os.DirEntry) bool {
			return e.Type().IsRegular() && strings.HasPrefix(e.Name(), prefix) && strings.HasSuffix(e.Name(), ".log")
		})
		if at < 0 {
			return ""
		}
		return filepath.Join(dir, entries[at].Name())
	}
	return Read(first("hs_err"), first("replay"))
}

// Read is Collect for two files, either of which may be missing.
func Read(reportPath, replayPath string) (Report, error) {
	text, err := readIfThere(reportPath)
	if err != nil {
		return Report{}, err
	}
	report, err := Parse(text)
	if err != nil {
		return Report{}, err
	}
	report.Files = []target.File{{Name: ReportFile, Data: text}}
	replay, err := readIfThere(replayPath)
	if len(replay) > 0 {
		report.Files = append(report.Files, target.File{Name: ReplayFile, Data: replay})
	}
	return report, err
}

func readIfThere(path string) ([]byte, error) {
	file, err := os.Open(path)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	} else if err != nil {
		return nil, err
	}
	defer file.Close()
	return io.ReadAll(io.LimitReader(file, maxFile))
}
