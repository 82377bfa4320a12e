package java

import "fmt"

// Error is the first thing wrong with a source file.
type Error struct {
	File string
	Pos
	Message string
	// Unsupported says that the source may be valid Java, but is outside the
	// subset or past one of its limits. Message names the construct or the limit.
	Unsupported bool
}

func (e *Error) Error() string {
	return fmt.Sprintf("%s:%d:%d: %s", e.File, e.Line, e.Column, e.Message)
}

// reporter ends a parse or a check at its first error, by a panic that Recover takes.
type reporter struct{ fileName string }

func (r reporter) fail(at Pos, format string, args ...any) {
	panic(&Error{File: r.fileName, Pos: at, Message: fmt.Sprintf(format, args...)})
}

func (r reporter) unsupported(at Pos, construct string) {
	panic(&Error{File: r.fileName, Pos: at, Message: "outside the built-in Java subset: " + construct, Unsupported: true})
}

// Recover is deferred by each entry point. It turns a panic with an *Error into err.
func Recover(err *error) {
	switch cause := recover().(type) {
	case nil:
	case *Error:
		*err = cause
	default:
		panic(cause)
	}
}
