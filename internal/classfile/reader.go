package classfile

import (
	"encoding/binary"
	"errors"
)

var errTruncated = errors.New("it ends too early")

// reader reads big-endian data. After a failure it yields zeros, so that a
// parser may check once. Readers of nested parts share the first failure.
type reader struct {
	data    []byte
	failure *error
}

func (r *reader) fail(err error) {
	if *r.failure == nil {
		*r.failure = err
	}
}

func (r *reader) ok() bool { return *r.failure == nil }

func (r *reader) bytes(n int) []byte {
	if n < 0 || n > len(r.data) {
		r.fail(errTruncated)
	}
	if !r.ok() {
		return nil
	}
	taken := r.data[:n]
	r.data = r.data[n:]
	return taken
}

func (r *reader) u1() int {
	if b := r.bytes(1); b != nil {
		return int(b[0])
	}
	return 0
}

func (r *reader) u2() int {
	if b := r.bytes(2); b != nil {
		return int(binary.BigEndian.Uint16(b))
	}
	return 0
}

func (r *reader) s4() int {
	if b := r.bytes(4); b != nil {
		return int(int32(binary.BigEndian.Uint32(b)))
	}
	return 0
}

// part reads a four-byte length, and returns a reader of that many bytes.
func (r *reader) part() *reader { return &reader{r.bytes(r.s4()), r.failure} }

// each reads a two-byte count, and calls read that often or until a failure.
func (r *reader) each(read func()) {
	for n := r.u2(); n > 0 && r.ok(); n-- {
		read()
	}
}
