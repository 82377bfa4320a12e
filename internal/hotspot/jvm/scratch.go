package jvm

import (
	"os"
	"path/filepath"
	"syscall"
	"time"
)

const (
	scratchPattern = "coldcall-jvms-*"
	// lockGrace covers the moment between making a folder and locking it.
	lockGrace = time.Minute
)

// scratch is a temporary folder that is locked while its owner lives, so that
// the next coldcall can remove one whose owner was killed.
type scratch struct {
	path string
	lock *os.File
}

func newScratch() (*scratch, error) {
	removeAbandoned()
	path, err := os.MkdirTemp("", scratchPattern)
	if err != nil {
		return nil, err
	}
	if path, err = filepath.Abs(path); err != nil {
		return nil, err
	}
	// Where locks do not work, the folder is never taken for abandoned either.
	lock, _ := lockFolder(path)
	return &scratch{path, lock}, nil
}

func (s *scratch) remove() error {
	defer s.lock.Close()
	return os.RemoveAll(s.path)
}

func lockFolder(path string) (*os.File, error) {
	folder, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	if err := syscall.Flock(int(folder.Fd()), syscall.LOCK_EX|syscall.LOCK_NB); err != nil {
		folder.Close()
		return nil, err
	}
	return folder, nil
}

func removeAbandoned() {
	paths, _ := filepath.Glob(filepath.Join(os.TempDir(), scratchPattern))
	for _, path := range paths {
		if info, err := os.Lstat(path); err != nil || !info.IsDir() || time.Since(info.ModTime()) < lockGrace {
			continue
		}
		if lock, err := lockFolder(path); err == nil {
			os.RemoveAll(path)
			lock.Close()
		}
	}
}
