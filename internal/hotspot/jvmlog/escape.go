package jvmlog

import (
	"strconv"
	"strings"
	"unicode/utf16"
)

// unescape restores a method's name, of which HotSpot prints each UTF-16 unit
// beyond ASCII as \u00df, or in older releases as \x00df.
func unescape(name string) string {
	const escapeSize = len(`\u00df`)
	if !strings.Contains(name, `\`) {
		return name
	}
	var units []uint16
	for rest := name; rest != ""; {
		if rest[0] != '\\' {
			units, rest = append(units, uint16(rest[0])), rest[1:]
			continue
		}
		unit, err := strconv.ParseUint(rest[min(2, len(rest)):min(escapeSize, len(rest))], 16, 16)
		if err != nil || len(rest) < escapeSize {
			return name
		}
		units, rest = append(units, uint16(unit)), rest[escapeSize:]
	}
	return string(utf16.Decode(units))
}
