package repro

import (
	"fmt"
	"strings"
	"unicode/utf16"
)

// javaString returns a literal in ASCII.
func javaString(text string) string {
	var out strings.Builder
	for _, unit := range utf16.Encode([]rune(text)) {
		switch {
		case unit == '"' || unit == '\\':
			out.WriteString(`\` + string(rune(unit)))
		case unit == '\n':
			out.WriteString(`\n`)
		case unit < ' ' || unit == 0x7f: // As a Unicode escape, a line's end would end the literal.
			fmt.Fprintf(&out, `\%03o`, unit)
		case unit > 0x7f:
			fmt.Fprintf(&out, `\u%04x`, unit)
		default:
			out.WriteByte(byte(unit))
		}
	}
	return `"` + out.String() + `"`
}

func javaStrings(texts ...string) string {
	literals := make([]string, len(texts))
	for i, text := range texts {
		literals[i] = javaString(text)
	}
	return strings.Join(literals, ", ")
}
