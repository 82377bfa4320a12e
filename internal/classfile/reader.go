package classfile

import (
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

// unsigned reads a number of n bytes.
func (r *reader) unsigned(n int) (value uint32) {
	for _, b := range r.bytes(n) {
		value = value<<8 | uint32(b)
	}
	return value
}

func (r *reader) u1() int { return int(r.unsigned(1)) }
func (r *reader) u2() int { return int(r.unsigned(2)) }
func (r *reader) s4() int { return int(int32(r.unsigned(4))) }

// part reads a four-byte length, and returns a reader of that many bytes.
func (r *reader) part() *reader { return &reader{r.bytes(r.s4()), r.failure} }

// each reads a two-byte count, and calls read that often or until a failure.
func (r *reader) each(read func()) {
	for n := r.u2(); n > 0 && r.ok(); n-- {
		read()
	}
}
