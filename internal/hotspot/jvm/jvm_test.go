package jvm

import (
	"errors"
	"os"
	"path/filepath"
	"slices"
	"testing"
	"time"

	"github.com/coldcall/coldcall/internal/target"
)

func TestAFloodOfCompilerLogIsNoWrongResult(t *testing.T) {
	dir := t.TempDir()
	stdout, outErr := newCapture(dir + "/stdout")
	log, errErr := newCapture(dir + "/log")
	if err := errors.Join(outErr, errErr); err != nil {
		t.Fatal(err)
	}
	defer stdout.close()
	defer log.close()
	if err := log.file.Truncate(maxLog + 1); err != nil {
		t.Fatal(err)
	}
	for want, watchdog := range map[target.End]watchdog{
		target.CompileTimedOut: {compilers: time.Minute, program: time.Second},
		target.Flooded:         {compilers: time.Second, program: time.Minute},
	} {
		j := JVM{stdout: stdout, stderr: stdout, log: log, watchdog: watchdog}
		if got := j.Outcome(target.Finished).End; got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}

func TestOnlyAbandonedScratchFoldersAreRemoved(t *testing.T) {
	t.Setenv("TMPDIR", t.TempDir())
	var folders [2]*scratch
	for i := range folders {
		var err error
		if folders[i], err = newScratch(); err != nil {
			t.Fatal(err)
		}
		defer folders[i].remove()
		if err := os.Chtimes(folders[i].path, time.Time{}, time.Unix(1, 0)); err != nil {
			t.Fatal(err)
		}
	}
	folders[1].lock.Close()
	removeAbandoned()
	if left, _ := filepath.Glob(filepath.Join(os.TempDir(), "*")); !slices.Equal(left, []string{folders[0].path}) {
		t.Errorf("left: %v, want %s", left, folders[0].path)
	}
}
