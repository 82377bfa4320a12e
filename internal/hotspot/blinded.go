package hotspot

import (
	"os"
	"slices"

	"github.com/coldcall/coldcall/internal/hotspot/blind"
	"github.com/coldcall/coldcall/internal/target"
)

// Observations implements target.Observant.
func (l *loaded) Observations() []string {
	return blind.Observations(l.program.code, len(l.program.libraries) > 0)
}

// Blinded implements target.Observant. The first version has a clock that counts, threads that take turns and no
// collections. A program that waits for one of those then never ends, so the second fixes only values, and ends data races.
func (l *loaded) Blinded() ([]target.Loaded, error) {
	first, err := l.blinded(true)
	if err != nil {
		return nil, err
	}
	second, err := l.blinded(false)
	if err != nil {
		first.Close()
		return nil, err
	}
	return []target.Loaded{first, second}, nil
}

func (l *loaded) blinded(ofEvents bool) (_ *loaded, err error) {
	p, standIns := *l.program, l.target.jvms.WorkerClasses
	if p.dir, err = os.MkdirTemp(l.target.jvms.Scratch(), "classes"); err != nil {
		return nil, err
	}
	options, err := blind.Rewrite(p.code, p.classes, standIns, p.dir, ofEvents)
	p.ownsProcess, p.libraries, p.options = true, append(slices.Clip(p.libraries), standIns), slices.Concat(p.options, options)
	return &loaded{target: l.target, program: &p, interpreted: l.interpreted}, err
}
