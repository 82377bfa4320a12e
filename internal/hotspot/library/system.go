package library

import (
	"sync"

	"github.com/coldcall/coldcall/internal/classfile"
	"github.com/coldcall/coldcall/internal/classfile/catalogue"
	"github.com/coldcall/coldcall/internal/classfile/classpath"
	"github.com/coldcall/coldcall/internal/hotspot/jvmlog"
)

// system keeps the JDK's classes that have been read, for all of a target's goroutines.
type system struct {
	mutex  sync.Mutex
	path   *classpath.Path
	lookup jvmlog.Lookup
}

// SystemClasses returns a lookup of the JDK's own classes that is safe for concurrent use.
func (h *Host) SystemClasses() (_ jvmlog.Lookup, err error) {
	s := &h.system
	s.mutex.Lock()
	defer s.mutex.Unlock()
	if s.path == nil {
		if s.path, err = h.OpenPath(nil); err != nil {
			return nil, err
		}
		s.lookup = s.path.NewLookup()
	}
	return func(name string) *classfile.Class {
		s.mutex.Lock()
		defer s.mutex.Unlock()
		return s.lookup(name)
	}, nil
}

// Catalogue implements target.Cataloguer.
func (h *Host) Catalogue() (*catalogue.Catalogue, error) {
	lookup, err := h.SystemClasses()
	if err != nil {
		return nil, err
	}
	names, err := h.system.path.SystemNames(catalogue.Modules())
	if err != nil {
		return nil, err
	}
	return catalogue.Read(names, lookup, h.jvms.JDK.Feature), nil
}

func (s *system) close() {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	if s.path != nil {
		s.path.Close() // It was only read.
	}
}
