package jvm

import (
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/coldcall/coldcall/internal/hotspot/hserr"
	"github.com/coldcall/coldcall/internal/target"
)

// maxCopied bounds the bytes that are copied for one run. Other files are linked.
const maxCopied = 32 << 20

// Inputs shows a program the user's folder from a working folder of its own, so that runs
// neither meet nor leave files behind. What the program names is copied, so it may
// change that too. The rest is linked.
type Inputs struct {
	dir string
	// text is where the program can name a file: its source and its arguments.
	text string
}

func NewInputs(program target.Program) *Inputs {
	return &Inputs{program.Dir, program.Source + " " + strings.Join(program.Args, " ")}
}

// stage makes a JVM's working folder at or below folder, and returns it. With nil inputs it is empty.
func (in *Inputs) stage(folder string) (string, error) {
	if in == nil {
		return folder, os.Mkdir(folder, 0o700)
	}
	top := in.dir
	if strings.Contains(in.text, "../") || strings.Contains(in.text, `".."`) {
		top = string(filepath.Separator)
	}
	room := int64(maxCopied)
	return filepath.Join(folder, strings.TrimPrefix(in.dir, top)), in.mirror(top, folder, &room)
}

func (in *Inputs) mirror(from, to string, room *int64) error {
	if err := os.Mkdir(to, 0o700); err != nil {
		return err
	}
	entries, _ := os.ReadDir(from) // The program is to find out what cannot be read.
	for _, entry := range entries {
		source, name := filepath.Join(from, entry.Name()), entry.Name()
		info, err := os.Stat(source)
		above := strings.HasPrefix(in.dir+"/", source+"/")
		// What lies around the user's folder may hold this very mirror.
		named := err == nil && strings.HasPrefix(source, in.dir) && strings.Contains(in.text, name)
		switch {
		case from == in.dir && slices.Contains([]string{hserr.ReportFile, hserr.ReplayFile, replayFile}, name):
			continue // The JVM would write through the link.
		case above || named && entry.IsDir() && !strings.HasPrefix(to, source):
			err = in.mirror(source, filepath.Join(to, name), room)
		case named && info.Mode().IsRegular() && info.Size() <= *room && copyFile(source, filepath.Join(to, name), info.Mode()) == nil:
			*room -= info.Size()
		default:
			err = os.Symlink(source, filepath.Join(to, name))
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func copyFile(from, to string, mode os.FileMode) error {
	data, err := os.ReadFile(from)
	if err != nil {
		return err
	}
	return os.WriteFile(to, data, mode)
}
