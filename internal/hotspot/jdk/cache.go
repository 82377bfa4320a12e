package jdk

import (
	"context"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"time"
)

const lockPoll = 20 * time.Millisecond

// stamp names one installation cheaply. It changes when the JDK is rebuilt or replaced.
func stamp(home string) string {
	hash := sha256.New()
	for _, path := range append(compilerLibraries(home), filepath.Join(home, "bin", "java"), filepath.Join(home, "lib", "modules")) {
		if info, err := os.Stat(path); err == nil {
			fmt.Fprintln(hash, path, info.Size(), info.ModTime().UnixNano())
		}
	}
	return hex.EncodeToString(hash.Sum(nil)[:8])
}

// cacheFolder returns a writable folder in the user's cache, or else in the temporary folder.
func cacheFolder(name string) (string, error) {
	var roots []string
	if dir, err := os.UserCacheDir(); err == nil {
		roots = append(roots, filepath.Join(dir, "coldcall"))
	}
	roots = append(roots, filepath.Join(os.TempDir(), fmt.Sprintf("coldcall-cache-%d", os.Getuid())))
	var failures []error
	for _, root := range roots {
		dir := filepath.Join(root, name)
		err := makePrivate(root)
		if err == nil {
			err = makePrivate(dir)
		}
		if err == nil {
			return filepath.Abs(dir)
		}
		failures = append(failures, err)
	}
	return "", fmt.Errorf("no folder for the cache: %w", errors.Join(failures...))
}

// makePrivate makes sure that dir is this user's own, since the classes in it get run.
func makePrivate(dir string) error {
	if strings.ContainsRune(dir, os.PathListSeparator) {
		return fmt.Errorf("%s cannot stand in a class path", dir)
	}
	if err := os.MkdirAll(dir, 0o700); err != nil {
		return err
	}
	info, err := os.Lstat(dir)
	if err != nil {
		return err
	}
	if owner, ok := info.Sys().(*syscall.Stat_t); !ok || int(owner.Uid) != os.Getuid() {
		return fmt.Errorf("%s belongs to another user", dir)
	}
	const writable = 2
	if err := syscall.Access(dir, writable); err != nil {
		return fmt.Errorf("%s: %w", dir, err)
	}
	return nil
}

// cached returns the folder dir, which fill makes once for all processes. The
// folder appears whole or not at all.
func cached(ctx context.Context, dir string, fill func(dir string) error) (string, error) {
	if _, err := os.Stat(dir); err == nil {
		return dir, nil
	}
	lock, err := lockFile(ctx, dir+".lock")
	if err != nil {
		return "", err
	}
	defer lock.Close()
	if _, err := os.Stat(dir); err == nil {
		return dir, nil
	}
	draft := dir + ".draft"
	if err := os.RemoveAll(draft); err != nil {
		return "", err
	}
	if err := os.Mkdir(draft, 0o700); err != nil {
		return "", err
	}
	defer os.RemoveAll(draft)
	if err := fill(draft); err != nil {
		return "", err
	}
	return dir, os.Rename(draft, dir)
}

// lockFile returns a file that holds a lock until it is closed.
func lockFile(ctx context.Context, path string) (*os.File, error) {
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		return nil, err
	}
	file, err := os.OpenFile(path, os.O_CREATE|os.O_RDWR, 0o600)
	if err != nil {
		return nil, err
	}
	for {
		err := syscall.Flock(int(file.Fd()), syscall.LOCK_EX|syscall.LOCK_NB)
		if err == nil {
			return file, nil
		}
		if !errors.Is(err, syscall.EWOULDBLOCK) && !errors.Is(err, syscall.EINTR) {
			file.Close()
			return nil, fmt.Errorf("lock %s: %w", path, err)
		}
		select {
		case <-ctx.Done():
			file.Close()
			return nil, context.Cause(ctx)
		case <-time.After(lockPoll):
		}
	}
}
