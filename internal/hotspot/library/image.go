package library

import (
	"context"
	"errors"
	"io/fs"
	"sync"

	"github.com/coldcall/coldcall/internal/classfile/classpath"
	"github.com/coldcall/coldcall/internal/hotspot/jvm"
	"github.com/coldcall/coldcall/internal/hotspot/worker"
)

// OpenPath returns the JDK's classes and then those of entries. Close it before the target.
func (h *Host) OpenPath(entries []string) (*classpath.Path, error) {
	return classpath.Open(h.jvms.JDK.Info.Home, h.jvms.JDK.Feature, &h.image, entries)
}

// image is a classpath.Image that a worker serves. The worker starts when it is first asked.
type image struct {
	jvms   *jvm.Launcher
	mutex  sync.Mutex
	worker *jvm.Dialog
}

func (i *image) Modules() ([]string, error) { return i.ask(worker.Step{"modules"}) }

func (i *image) Files(module string) ([]string, error) { return i.ask(worker.Step{"classes", module}) }

func (i *image) Read(file string) ([]byte, error) {
	found, err := i.ask(worker.Step{"class-file", file})
	if err != nil {
		return nil, err
	}
	if len(found) == 0 {
		return nil, fs.ErrNotExist
	}
	return []byte(found[0]), nil
}

func (i *image) ask(step worker.Step) (answer []string, err error) {
	i.mutex.Lock()
	defer i.mutex.Unlock()
	for range jvm.Attempts {
		if i.worker == nil {
			// C2 and Graal, which are under test, have no part in this.
			started, err := i.jvms.StartDialog([]string{"-XX:+UseSerialGC", "-XX:TieredStopAtLevel=1"}, nil, false)
			if err != nil {
				return nil, err
			}
			i.worker = started
		}
		if answer, err = i.worker.Ask(context.Background(), step); err != nil {
			i.close()
		}
		if !errors.Is(err, jvm.ErrDisturbed) {
			break
		}
	}
	return answer, err
}

func (i *image) close() {
	if i.worker != nil {
		i.worker.Close()
		i.worker = nil
	}
}
