package javac

import (
	"strconv"
	"strings"
	"unicode/utf16"
	"unicode/utf8"

	"github.com/coldcall/coldcall/internal/badinput"
	"github.com/coldcall/coldcall/internal/target"
)

// complaint words javac's first error as file:line:column.
func complaint(program target.Program, position, text string) error {
	text = strings.Join(strings.Fields(strings.ReplaceAll(strings.TrimSpace(text), "\n", "; ")), " ")
	unit, err := strconv.Atoi(position)
	if err != nil || unit < 0 {
		return badinput.Errorf("%s: does not compile: %s", program.FileName(), text)
	}
	before := program.Source[:byteOffsets(program.Source).at(unit)]
	line := 1 + strings.Count(before, "\n")
	column := 1 + utf8.RuneCountInString(before[strings.LastIndexByte(before, '\n')+1:])
	return badinput.Errorf("%s:%d:%d: does not compile: %s", program.FileName(), line, column, text)
}

// breakdown words the failure of javac itself on a program.
func breakdown(program target.Program, trouble string) error {
	switch {
	case strings.Contains(trouble, "java.lang.StackOverflowError"):
		return badinput.Errorf("%s: is nested too deeply for javac", program.FileName())
	case strings.Contains(trouble, "java.lang.OutOfMemoryError"):
		return badinput.Errorf("%s: is too large for javac's heap", program.FileName())
	}
	const shown = 600
	return badinput.Errorf("%s: javac itself fails on it: %s", program.FileName(), trouble[:min(len(trouble), shown)])
}

// offsets holds the byte offset of each UTF-16 unit of a text, and then its length.
type offsets []int

func byteOffsets(text string) offsets {
	table := make(offsets, 0, len(text)+1)
	for offset, r := range text {
		for range utf16.RuneLen(r) {
			table = append(table, offset)
		}
	}
	return append(table, len(text))
}

func (o offsets) at(unit int) int { return o[min(unit, len(o)-1)] }
