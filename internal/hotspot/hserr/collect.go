package hserr

import (
	"io"
	"os"
	"path/filepath"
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
	text, err := readFirst(dir, "hs_err")
	if err != nil {
		return Report{}, err
	}
	report, err := Parse(text)
	if err != nil {
		return Report{}, err
	}
	report.Files = []target.File{{Name: ReportFile, Data: text}}
	replay, err := readFirst(dir, "replay")
	if len(replay) > 0 {
		report.Files = append(report.Files, target.File{Name: ReplayFile, Data: replay})
	}
	return report, err
}

func readFirst(dir, prefix string) ([]byte, error) {
	entries, err := os.ReadDir(dir)
	if err != nil {
		return nil, err
	}
	for _, entry := range entries {
		if name := entry.Name(); entry.Type().IsRegular() && strings.HasPrefix(name, prefix) && strings.HasSuffix(name, ".log") {
			file, err := os.Open(filepath.Join(dir, name))
			if err != nil {
				return nil, err
			}
			defer file.Close()
			return io.ReadAll(io.LimitReader(file, maxFile))
		}
	}
	return nil, nil
}
