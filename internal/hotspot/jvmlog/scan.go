package jvmlog

import "strings"

// skipAttributes skips a line's indentation, with the marks that PrintInlining
// puts there for a callee that is synchronized, has handlers or has monitors.
func skipAttributes(line string) (column int, rest string) {
	for column < len(line) {
		if c := line[column]; c != ' ' && c != 's' && c != '!' && c != 'm' {
			break
		}
		column++
	}
	return column, line[column:]
}

func skipSpaces(text string) string {
	for len(text) > 0 && text[0] == ' ' {
		text = text[1:]
	}
	return text
}

func isDigit(c byte) bool { return '0' <= c && c <= '9' }

// cutNumber reads the digits that text starts with.
func cutNumber(text string) (n int, rest string, ok bool) {
	const mostDigits = 15 // More could overflow.
	i := 0
	for ; i < len(text) && i < mostDigits && isDigit(text[i]); i++ {
		n = n*10 + int(text[i]-'0')
	}
	return n, text[i:], i > 0
}

// mention is a method as HotSpot prints it: "Main::f (12 bytes)", with
// "(native)" or "(not loaded)" for the size, and "@ 7" before it for OSR.
type mention struct {
	method   Method
	size     int
	entryBCI int
	native   bool
}

func cutMention(text string) (m mention, rest string, ok bool) {
	class, rest, ok := strings.Cut(text, "::")
	if !ok {
		return m, "", false
	}
	name, rest, ok := strings.Cut(rest, " (")
	if !ok {
		return m, "", false
	}
	name = unescape(name)
	note, rest, ok := strings.Cut(rest, ")")
	if !ok {
		return m, "", false
	}
	name, entry, _ := strings.Cut(name, " @ ")
	m.entryBCI, _, _ = cutNumber(entry)
	// A signature-polymorphic method comes with its basic types: invokeBasic(I)I.
	name, _, _ = strings.Cut(name, "(")
	m.method = Method{class, name}
	switch note {
	case "native":
		m.native = true
	case "not loaded":
		m.method.Class = dotted(class)
	default:
		m.size, note, ok = cutNumber(note)
		ok = ok && note == " bytes"
	}
	return m, rest, ok
}

// dotted turns the slashes of an internal class name into dots, but for the
// one before a hidden class's address.
func dotted(class string) string {
	address := ""
	if i := strings.LastIndexByte(class, '/'); i >= 0 && i+1 < len(class) && isDigit(class[i+1]) {
		class, address = class[:i], class[i:]
	}
	return strings.ReplaceAll(class, "/", ".") + address
}
