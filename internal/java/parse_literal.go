package java

import (
	"strconv"
	"strings"
	"unicode/utf16"
	"unicode/utf8"
)

func (p *parser) literal() Expr {
	var value Constant
	switch t := p.peek(); {
	case t.kind == tokenNumber:
		return p.number(t.Pos, false)
	case t.kind == tokenString:
		value = Constant{Kind: Reference, Chars: p.unquote(t)}
	case t.kind == tokenChar:
		chars := p.unquote(t)
		if len(chars) != 1 {
			p.fail(t.Pos, "a character literal holds one character")
		}
		value = Constant{Kind: Char, Int: int64(chars[0])}
	case t.kind == tokenTextBlock:
		p.unsupported(t.Pos, "a text block")
	case t.text == "true" || t.text == "false":
		value = boolConstant(t.text == "true")
	case t.text == "null":
		value = Constant{Kind: Null}
	default:
		p.expected("an expression")
	}
	return &Literal{ExprInfo: infoAt(p.next().Pos), Value: value}
}

func (p *parser) number(at Pos, negative bool) Expr {
	written := p.next().text
	text := strings.ToLower(written)
	hex := strings.HasPrefix(text, "0x")
	parse := parseInteger
	if hex && strings.Contains(text, "p") || !hex && strings.ContainsAny(text, ".efd") {
		parse = parseFloating
	}
	value, ok := parse(strings.ReplaceAll(text, "_", ""), negative)
	if !ok || !underscoresBetweenDigits(text, hex) {
		p.fail(at, "the number %s is malformed or out of range", written)
	}
	return &Literal{ExprInfo: infoAt(at), Value: value, Hex: hex && value.Kind.IsIntegral()}
}

func underscoresBetweenDigits(text string, hex bool) bool {
	fits := func(i int) bool {
		return i < len(text) && (isDigit(text[i]) || text[i] == '_' || hex && 'a' <= text[i] && text[i] <= 'f')
	}
	for i := 1; i < len(text); i++ {
		if text[i] == '_' && !(fits(i-1) && fits(i+1)) {
			return false
		}
	}
	return true
}

func parseInteger(text string, negative bool) (Constant, bool) {
	kind, bits := Int, 32
	if digits, long := strings.CutSuffix(text, "l"); long {
		text, kind, bits = digits, Long, 64
	}
	if text[0] == '0' {
		// Go reads the prefixes 0x, 0b and 0 as Java does, and 0o besides.
		value, err := strconv.ParseUint(text, 0, bits)
		return Constant{Kind: Long, Int: int64(value)}.Convert(kind), err == nil && !strings.HasPrefix(text, "0o")
	}
	if negative {
		text = "-" + text
	}
	value, err := strconv.ParseInt(text, 10, bits)
	return Constant{Kind: kind, Int: value}, err == nil
}

func parseFloating(text string, negative bool) (Constant, bool) {
	kind, bits := Double, 64
	if digits, float := strings.CutSuffix(text, "f"); float {
		text, kind, bits = digits, Float, 32
	} else {
		text = strings.TrimSuffix(text, "d")
	}
	value, err := strconv.ParseFloat(text, bits)
	exponent := "e"
	if strings.HasPrefix(text, "0x") {
		exponent = "p"
	}
	mantissa, _, _ := strings.Cut(text, exponent)
	underflow := value == 0 && strings.Trim(mantissa, "0.x") != ""
	if negative {
		value = -value
	}
	return Constant{Kind: kind, Float: value}, err == nil && !underflow
}

// The characters that follow a backslash, and what each stands for.
const (
	escapeLetters = `btnfr"'\`
	escapedChars  = "\b\t\n\f\r\"'\\"
)

func (p *parser) unquote(t *token) []uint16 {
	chars := make([]uint16, 0, len(t.text))
	for text := t.text[1 : len(t.text)-1]; text != ""; {
		r, size := utf8.DecodeRuneInString(text)
		switch {
		case r == '\\':
			r, size = p.escape(t.Pos, text)
		case size == 1 && text[0] == 0xed && len(text) >= 3: // A surrogate, from translateEscapes.
			r, size = 0xd000|rune(text[1]&0x3f)<<6|rune(text[2]&0x3f), 3
		}
		if utf16.IsSurrogate(r) {
			chars = append(chars, uint16(r))
		} else {
			chars = utf16.AppendRune(chars, r)
		}
		text = text[size:]
	}
	return chars
}

func (p *parser) escape(at Pos, text string) (r rune, size int) {
	if i := strings.IndexByte(escapeLetters, text[1]); i >= 0 {
		return rune(escapedChars[i]), 2
	}
	if text[1] == 's' {
		p.unsupported(at, `the escape \s`)
	}
	for size = 1; size < min(len(text), 4) && '0' <= text[size] && text[size] <= '7' && r < 0o40; size++ {
		r = r*8 + rune(text[size]-'0')
	}
	if size == 1 {
		p.fail(at, "illegal escape in a literal")
	}
	return r, size
}
