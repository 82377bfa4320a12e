package external

import (
	"errors"
	"io/fs"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/coldcall/coldcall/internal/hotspot/hserr"
	"github.com/coldcall/coldcall/internal/target"
)

// askedFor matches the report of a crash that a test has asked for, or that another process has caused.
var askedFor = regexp.MustCompile(`(?m)^jvm_args: .*(CICrashAt|ErrorHandlerTest|AbortVMOn|CrashOnOutOfMemoryError|(?i:MemLimit)[^ ]*~crash)|\(SI_USER\)`)

// crashesIn returns the crashes that are reported in a folder or below it, those of compilers first.
func crashesIn(dir string) (crashes []target.Crash, err error) {
	err = filepath.WalkDir(dir, func(path string, entry fs.DirEntry, err error) error {
		if err != nil || !entry.Type().IsRegular() || !strings.HasPrefix(entry.Name(), "hs_err") {
			return err
		}
		report, err := hserr.Read(path, filepath.Join(filepath.Dir(path), strings.Replace(entry.Name(), "hs_err", "replay", 1)))
		if errors.Is(err, hserr.ErrNoReport) {
			return nil
		}
		if err == nil && !report.OutOfMemory && !askedFor.Match(report.Files[0].Data) {
			if report.InCompiler() {
				crashes = slices.Insert(crashes, 0, report.Crash)
			} else {
				crashes = append(crashes, report.Crash)
			}
		}
		return err
	})
	if errors.Is(err, fs.ErrNotExist) {
		err = nil
	}
	return crashes, err
}
