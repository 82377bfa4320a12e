package java

import (
	"crypto/sha256"
	"fmt"
	"slices"
	"strings"
)

// Shape returns a short hash of any Java source that renaming, reordering and
// other literals leave alone. A name that only ever follows a dot is a library's, and counts.
func Shape(src string) string {
	var parts, members []string
	own := map[string]bool{}
	l := newLexer(src)
	for t, last := l.next(), ""; t.kind != tokenEnd; t, last = l.next(), t.text {
		switch {
		case t.kind == tokenKeyword || t.kind == tokenSymbol:
			parts = append(parts, t.text)
		case t.kind == tokenIdent && last == ".":
			members = append(members, t.text)
		case t.kind == tokenIdent:
			own[t.text] = true
		}
	}
	parts = append(parts, slices.DeleteFunc(members, func(name string) bool { return own[name] })...)
	slices.Sort(parts)
	return fmt.Sprintf("%.3x", sha256.Sum256([]byte(strings.Join(parts, " "))))
}
