// Package badinput marks the errors for which the user's program, flag or path
// is at fault, and not a compiler or coldcall.
package badinput

import (
	"errors"
	"fmt"
)

// Error is such an error.
type Error struct{ Cause error }

func (e *Error) Error() string { return e.Cause.Error() }
func (e *Error) Unwrap() error { return e.Cause }

// Errorf returns an Error with a message formatted as by fmt.Errorf.
func Errorf(format string, args ...any) error { return &Error{fmt.Errorf(format, args...)} }

// Is reports whether err holds an Error.
func Is(err error) bool {
	_, ok := errors.AsType[*Error](err)
	return ok
}
