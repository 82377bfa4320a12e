package jvmlog

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"syscall"
)

const (
	mainLog = "compilation.xml"
	// maxStretch bounds what one Take reads of one file.
	maxStretch = 32 << 20
	// wantedFiles is the main log and those of two compiler threads.
	wantedFiles = 3
)

// DetailOptions make a JVM write LogCompilation in its working folder.
func DetailOptions() []string { return []string{"-XX:+LogCompilation", "-XX:LogFile=" + mainLog} }

// Follower reads the logs of a running JVM. Each compiler thread writes a file of
// its own, which the JVM would merge into the main log only as it exits.
type Follower struct {
	dir   string
	pid   int
	files []*followed
}

type followed struct {
	*os.File
	offset int64
}

// Follow returns a follower for the JVM that was started with DetailOptions in dir.
func Follow(dir string, pid int) *Follower { return &Follower{dir: dir, pid: pid} }

// Take returns what has been logged since its last call, and frees its disk space.
func (f *Follower) Take() string {
	if len(f.files) < wantedFiles {
		f.adopt()
	}
	var text strings.Builder
	for _, file := range f.files {
		info, err := file.Stat()
		if err != nil || info.Size() <= file.offset {
			continue
		}
		data := make([]byte, min(info.Size()-file.offset, maxStretch))
		n, _ := file.ReadAt(data, file.offset) // Events are hints, so a loss is harmless.
		text.Write(data[:n])
		text.WriteByte('\n')
		// The JVM goes on at its own offset, and leaves a hole before it.
		file.offset = info.Size()
		_ = file.Truncate(0)
	}
	return text.String()
}

// adopt opens the JVM's files and takes their names away, so that none outlives
// a JVM that is killed. HotSpot puts them in /tmp, whatever the environment says.
func (f *Follower) adopt() {
	paths := []string{filepath.Join(f.dir, mainLog)}
	for _, dir := range []string{"/tmp", os.TempDir()} {
		found, _ := filepath.Glob(filepath.Join(dir, fmt.Sprintf("hs_c*_pid%d.log", f.pid)))
		paths = append(paths, found...)
	}
	for _, path := range paths {
		if file, err := os.OpenFile(path, os.O_RDWR|syscall.O_NOFOLLOW, 0); err == nil {
			f.files = append(f.files, &followed{File: file})
			os.Remove(path)
		}
	}
}

// Close removes what is left of the logs. Call it once the JVM has ended.
func (f *Follower) Close() {
	if len(f.files) < wantedFiles {
		f.adopt()
	}
	for _, file := range f.files {
		file.Close()
	}
}
