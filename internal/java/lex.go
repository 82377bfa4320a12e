package java

import (
	"iter"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf16"
	"unicode/utf8"
)

type tokenKind uint8

const (
	tokenEnd tokenKind = iota
	tokenIdent
	tokenKeyword
	tokenSymbol
	tokenNumber
	tokenChar
	tokenString
	tokenTextBlock
	// tokenInvalid holds a complaint as its text.
	tokenInvalid
)

type token struct {
	Pos
	text string
	kind tokenKind
}

// lexer splits any Java into tokens. It never fails: see tokenInvalid.
type lexer struct {
	src             string
	offset          int
	line, lineStart int
}

func newLexer(src string) *lexer {
	return &lexer{src: translateEscapes(strings.TrimPrefix(src, "\ufeff")), line: 1}
}

// CountTokens returns the number of tokens in any Java source, which is the
// measure of a program's size. Comments do not count, and ">>" is one token.
func CountTokens(src string) int {
	count := 0
	for range Tokens(src) {
		count++
	}
	return count
}

// Tokens yields the text of each token in any Java source.
func Tokens(src string) iter.Seq[string] {
	return func(yield func(string) bool) {
		l := newLexer(src)
		for t := l.next(); t.kind != tokenEnd && yield(t.text); t = l.next() {
		}
	}
}

// Lexeme is a token or a comment as the source spells it, with no escape translated.
type Lexeme struct {
	Text string
	// Start is an offset in bytes.
	Start int
	// Word means a name or a keyword.
	Word, Comment bool
}

// End returns the offset after the lexeme.
func (l Lexeme) End() int { return l.Start + len(l.Text) }

// Lexemes yields all but the white space of any Java source, for those who edit its text.
func Lexemes(src string) iter.Seq[Lexeme] {
	return func(yield func(Lexeme) bool) {
		for at, size := 0, 0; at < len(src); at += size {
			if size = 1; src[at] <= ' ' {
				continue
			}
			l := Lexeme{Start: at, Comment: true}
			if size, _ = scanComment(src[at:]); size == 0 {
				var kind tokenKind
				kind, size, _ = scanToken(src[at:])
				l.Word, l.Comment = kind == tokenIdent || kind == tokenKeyword, false
			}
			if l.Text = src[at : at+size]; !yield(l) {
				return
			}
		}
	}
}

// translateEscapes replaces each \uXXXX, as Java does before all else. It
// writes a surrogate as UTF-8 would if it could, and leaves a malformed escape.
func translateEscapes(src string) string {
	if !strings.Contains(src, `\u`) {
		return src
	}
	out := make([]byte, 0, len(src))
	for i := 0; i < len(src); {
		unit, size := unicodeEscape(src[i:])
		switch {
		case size > 0 && utf16.IsSurrogate(unit):
			out = append(out, 0xed, 0x80|byte(unit>>6)&0x3f, 0x80|byte(unit)&0x3f)
		case size > 0:
			out = utf8.AppendRune(out, unit)
		case strings.HasPrefix(src[i:], `\\`):
			out, size = append(out, `\\`...), 2
		default:
			out, size = append(out, src[i]), 1
		}
		i += size
	}
	return string(out)
}

func unicodeEscape(text string) (unit rune, size int) {
	if !strings.HasPrefix(text, `\u`) {
		return 0, 0
	}
	digits := strings.TrimLeft(text[1:], "u")
	if len(digits) < 4 {
		return 0, 0
	}
	value, err := strconv.ParseUint(digits[:4], 16, 16)
	if err != nil {
		return 0, 0
	}
	return rune(value), len(text) - len(digits) + 4
}

func (l *lexer) pos() Pos { return Pos{int32(l.line), int32(l.offset - l.lineStart + 1)} }

func (l *lexer) next() token {
	if at, closed := l.skipBlanks(); !closed {
		return token{at, "unclosed comment", tokenInvalid}
	}
	at, rest := l.pos(), l.src[l.offset:]
	kind, size, complaint := scanToken(rest)
	if kind == tokenTextBlock {
		l.skip(size)
	} else {
		l.offset += size
	}
	if complaint != "" {
		return token{at, complaint, tokenInvalid}
	}
	return token{at, rest[:size], kind}
}

// skip passes over text that may hold line ends.
func (l *lexer) skip(size int) {
	for end := l.offset + size; l.offset < end; {
		c := l.src[l.offset]
		l.offset++
		if c == '\n' || c == '\r' && !strings.HasPrefix(l.src[l.offset:], "\n") {
			l.line, l.lineStart = l.line+1, l.offset
		}
	}
}

func (l *lexer) skipBlanks() (comment Pos, closed bool) {
	for l.offset < len(l.src) {
		switch rest := l.src[l.offset:]; {
		case rest[0] == ' ' || rest[0] == '\t' || rest[0] == '\f':
			l.offset++
		case rest[0] == '\n' || rest[0] == '\r':
			l.skip(1)
		default:
			size, closed := scanComment(rest)
			comment = l.pos()
			if l.skip(size); size == 0 || !closed {
				return comment, closed
			}
		}
	}
	return Pos{}, true
}

// scanComment returns 0 if text starts with no comment.
func scanComment(text string) (size int, closed bool) {
	switch {
	case strings.HasPrefix(text, "//"):
		if end := strings.IndexAny(text, "\r\n"); end >= 0 {
			return end, true
		}
		return len(text), true
	case strings.HasPrefix(text, "/*"):
		if end := strings.Index(text[2:], "*/"); end >= 0 {
			return end + len("/**/"), true
		}
		return len(text), false
	}
	return 0, true
}

func scanToken(text string) (kind tokenKind, size int, complaint string) {
	switch {
	case text == "":
		return tokenEnd, 0, ""
	case isDigit(text[0]) || text[0] == '.' && len(text) > 1 && isDigit(text[1]):
		return tokenNumber, scanNumber(text), ""
	case strings.HasPrefix(text, `"""`):
		size, complaint = scanQuoted(text, `"""`)
		return tokenTextBlock, size, complaint
	case text[0] == '"':
		size, complaint = scanQuoted(text, `"`)
		return tokenString, size, complaint
	case text[0] == '\'':
		size, complaint = scanQuoted(text, "'")
		return tokenChar, size, complaint
	}
	if size = scanSymbol(text); size > 0 {
		return tokenSymbol, size, ""
	}
	if size = scanWord(text); size == 0 {
		r, width := utf8.DecodeRuneInString(text)
		return tokenInvalid, width, "illegal character " + strconv.QuoteRune(r)
	}
	if isKeyword(text[:size]) {
		return tokenKeyword, size, ""
	}
	return tokenIdent, size, ""
}

func isDigit(c byte) bool { return '0' <= c && c <= '9' }

func isWordByte(c byte) bool {
	return 'a' <= c|0x20 && c|0x20 <= 'z' || isDigit(c) || c == '_' || c == '$'
}

func scanWord(text string) int {
	size := 0
	for size < len(text) {
		if isWordByte(text[size]) {
			size++
			continue
		}
		if text[size] < utf8.RuneSelf {
			break
		}
		r, width := utf8.DecodeRuneInString(text[size:])
		if !unicode.In(r, unicode.L, unicode.Nl, unicode.Sc, unicode.Pc) && (size == 0 || !unicode.In(r, unicode.Nd, unicode.Mn, unicode.Mc)) {
			break
		}
		size += width
	}
	return size
}

// scanNumber takes all that could belong to a number, and leaves judging it to the parser.
func scanNumber(text string) int {
	exponent := byte('e')
	if len(text) > 1 && text[0] == '0' && text[1]|0x20 == 'x' {
		exponent = 'p'
	}
	size := 1
	for ; size < len(text); size++ {
		c := text[size]
		if !isWordByte(c) && c != '.' && (c != '+' && c != '-' || text[size-1]|0x20 != exponent) {
			break
		}
	}
	return size
}

func scanQuoted(text, quote string) (size int, complaint string) {
	for size = len(quote); size < len(text); size++ {
		c := text[size]
		if strings.HasPrefix(text[size:], quote) {
			return size + len(quote), ""
		}
		if len(quote) == 1 && (c == '\n' || c == '\r') {
			break
		}
		if c == '\\' {
			size++
		}
	}
	return min(size, len(text)), "unclosed literal"
}

func scanSymbol(text string) int {
	switch text[0] {
	case '(', ')', '{', '}', '[', ']', ';', ',', '@', '~', '?':
		return 1
	case '.':
		if strings.HasPrefix(text, "...") {
			return 3
		}
		return 1
	case '+', '-', '&', '|', ':':
		if len(text) > 1 && (text[1] == text[0] || text[:2] == "->") {
			return 2
		}
		if text[0] == ':' {
			return 1
		}
	case '<', '>':
		for _, shift := range [...]string{">>>", ">>", "<<"} {
			if strings.HasPrefix(text, shift) {
				return withEquals(text, len(shift))
			}
		}
	case '*', '/', '%', '^', '!', '=':
	default:
		return 0
	}
	return withEquals(text, 1)
}

func withEquals(text string, size int) int {
	if strings.HasPrefix(text[size:], "=") {
		return size + 1
	}
	return size
}

// isKeyword reports whether word is reserved, and so can name nothing.
func isKeyword(word string) bool {
	switch word {
	case "abstract", "assert", "boolean", "break", "byte", "case", "catch", "char", "class", "const",
		"continue", "default", "do", "double", "else", "enum", "extends", "false", "final", "finally",
		"float", "for", "goto", "if", "implements", "import", "instanceof", "int", "interface", "long",
		"native", "new", "null", "package", "private", "protected", "public", "return", "short", "static",
		"strictfp", "super", "switch", "synchronized", "this", "throw", "throws", "transient", "true",
		"try", "void", "volatile", "while", "_":
		return true
	}
	return false
}
