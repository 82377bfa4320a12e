package outline

import "strings"

// token is a word or one character of punctuation. Literals and comments make none.
type token struct {
	text  string
	start int
}

func (t token) end() int { return t.start + len(t.text) }

func tokenize(source string) []token {
	var tokens []token
	for at := 0; at < len(source); {
		rest, size := source[at:], 1
		switch c := rest[0]; {
		case c <= ' ':
		case strings.HasPrefix(rest, "//"):
			size = lengthThrough(rest, len("//"), "\n")
		case strings.HasPrefix(rest, "/*"):
			size = lengthThrough(rest, len("/*"), "*/")
		case strings.HasPrefix(rest, `"""`):
			size = literalLength(rest, `"""`)
		case c == '"' || c == '\'':
			size = literalLength(rest, rest[:1])
		default:
			for isWordByte(c) && size < len(rest) && isWordByte(rest[size]) {
				size++
			}
			tokens = append(tokens, token{rest[:size], at})
		}
		at += size
	}
	return tokens
}

func isWordByte(c byte) bool {
	return c >= 0x80 || c == '_' || c == '$' || '0' <= c && c <= '9' || 'a' <= c|0x20 && c|0x20 <= 'z'
}

func lengthThrough(text string, from int, end string) int {
	if i := strings.Index(text[from:], end); i >= 0 {
		return from + i + len(end)
	}
	return len(text)
}

func literalLength(text, quote string) int {
	for i := len(quote); i < len(text); i++ {
		if text[i] == '\\' {
			i++
		} else if strings.HasPrefix(text[i:], quote) {
			return i + len(quote)
		}
	}
	return len(text)
}
