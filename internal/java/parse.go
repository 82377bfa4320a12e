package java

import (
	"fmt"
	"strings"
)

// parser reads tokens by recursive descent. The last token is always tokenEnd.
type parser struct {
	reporter
	nesting
	tokens []token
	at     int
	// lastParenthesized tells "(i++);", which is no statement, from "i++;".
	lastParenthesized Expr
}

// Parse reads a source file. name is only for messages. An error is an *Error.
func Parse(name, src string) (*File, error) { return parseAll(name, src, (*parser).file) }

// ParseMembers reads the fields, methods, initializers and classes of a class body, without its braces.
func ParseMembers(src string) ([]Member, error) {
	return parseAll("members", src, func(p *parser) []Member { return p.members("") })
}

// ParseStmts reads a list of statements.
func ParseStmts(src string) ([]Stmt, error) { return parseAll("statements", src, (*parser).stmts) }

// ParseExpr reads an expression.
func ParseExpr(src string) (Expr, error) { return parseAll("expression", src, (*parser).expr) }

func parseAll[T any](name, src string, rule func(*parser) T) (_ T, err error) {
	defer Recover(&err)
	// A level of the tree takes a few levels of the parser.
	p := &parser{reporter: reporter{name}, nesting: nesting{limit: 4 * MaxNesting}}
	if len(src) > MaxSourceBytes {
		p.unsupported(Pos{1, 1}, fmt.Sprintf("a file of more than %d bytes", MaxSourceBytes))
	}
	p.scan(src)
	result := rule(p)
	if p.peek().kind != tokenEnd {
		p.expected("the end of the source")
	}
	return result, nil
}

func (p *parser) scan(src string) {
	p.tokens = make([]token, 0, len(src)/3+1)
	for l := newLexer(src); ; {
		t := l.next()
		if t.kind == tokenInvalid {
			p.fail(t.Pos, "%s", t.text)
		}
		p.tokens = append(p.tokens, t)
		if t.kind == tokenEnd {
			return
		}
	}
}

func (p *parser) peek() *token        { return &p.tokens[p.at] }
func (p *parser) ahead(n int) *token  { return &p.tokens[min(p.at+n, len(p.tokens)-1)] }
func (p *parser) pos() Pos            { return p.peek().Pos }
func (p *parser) is(text string) bool { return p.peek().text == text }

func (p *parser) next() *token {
	t := p.peek()
	if t.kind != tokenEnd {
		p.at++
	}
	return t
}

func (p *parser) accept(text string) bool {
	if !p.is(text) {
		return false
	}
	p.at++
	return true
}

func (p *parser) expect(text string) {
	if !p.accept(text) {
		p.expected("'" + text + "'")
	}
}

func (p *parser) expected(what string) {
	if p.peek().kind == tokenEnd {
		p.fail(p.pos(), "expected %s, but the source ends", what)
	}
	p.fail(p.pos(), "expected %s, found '%s'", what, p.peek().text)
}

// refuse names the construct that the next token starts, if it is text.
func (p *parser) refuse(text, construct string) {
	if p.is(text) {
		p.unsupported(p.pos(), construct)
	}
}

func (p *parser) ident() string {
	if p.peek().kind != tokenIdent {
		p.refuse("_", "the name _")
		p.expected("a name")
	}
	return p.next().text
}

func (p *parser) dottedName() string {
	name := p.ident()
	for p.is(".") && p.ahead(1).kind == tokenIdent {
		p.next()
		name += "." + p.next().text
	}
	return name
}

// PrimitiveKind returns the kind that a keyword names, void included.
func PrimitiveKind(word string) (Kind, bool) {
	for kind := Void; kind <= Double; kind++ {
		if word == kindNames[kind] {
			return kind, true
		}
	}
	return Void, false
}

func (t *token) isPrimitive() bool {
	if t.kind != tokenKeyword {
		return false
	}
	_, ok := PrimitiveKind(t.text)
	return ok
}

func (p *parser) typeName() TypeName {
	t := p.elementTypeName()
	t.Dims = p.dims()
	return t
}

func (p *parser) elementTypeName() TypeName {
	t := TypeName{Pos: p.pos()}
	if p.peek().isPrimitive() {
		t.Name = p.next().text
		return t
	}
	p.refuse("@", "a type annotation")
	t.Name = p.dottedName()
	if p.is("<") && p.ahead(1).text == "?" && p.ahead(2).text == ">" && strings.HasSuffix(t.Name, "Class") {
		p.at += 3
		t.Wildcard = true
	}
	p.refuse("<", "generics")
	return t
}

func (p *parser) dims() int {
	dims := 0
	for ; p.is("[") && p.ahead(1).text == "]"; dims++ {
		p.at += 2
	}
	return dims
}

func (p *parser) typeNames(separator string) []TypeName {
	list := []TypeName{p.typeName()}
	for p.accept(separator) {
		list = append(list, p.typeName())
	}
	return list
}

// afterType returns the distance to the token after a type that starts n tokens ahead, or -1.
func (p *parser) afterType(n int) int {
	switch first := p.ahead(n); {
	case first.isPrimitive():
		n++
	case first.kind == tokenIdent:
		for n++; p.ahead(n).text == "." && p.ahead(n+1).kind == tokenIdent; {
			n += 2
		}
		if p.ahead(n).text == "<" {
			if n = p.afterTypeArguments(n); n < 0 {
				return -1
			}
		}
	default:
		return -1
	}
	for p.ahead(n).text == "[" && p.ahead(n+1).text == "]" {
		n += 2
	}
	return n
}

func (p *parser) afterTypeArguments(n int) int {
	for open := 0; ; n++ {
		switch t := p.ahead(n); t.text {
		case "<":
			open++
		case ">", ">>", ">>>":
			if open -= len(t.text); open == 0 {
				return n + 1
			} else if open < 0 {
				return -1
			}
		case "?":
			if before := p.ahead(n - 1).text; before != "<" && before != "," {
				return -1
			}
		case ",", ".", "[", "]", "extends", "super":
		default:
			if t.kind != tokenIdent && !t.isPrimitive() {
				return -1
			}
		}
	}
}

// startsVariable reports whether a type and a name start n tokens ahead.
func (p *parser) startsVariable(n int) bool {
	if text := p.ahead(n).text; text == "final" || text == "@" {
		return true
	}
	n = p.afterType(n)
	return n >= 0 && (p.ahead(n).kind == tokenIdent || p.ahead(n).text == "_" || p.ahead(n).text == "...")
}

// commaList reads items up to and including the closing token.
func commaList[T any](p *parser, closing string, item func(*parser) T) []T {
	var list []T
	for !p.accept(closing) {
		if len(list) > 0 && !p.accept(",") {
			p.expected("',' or '" + closing + "'")
		}
		list = append(list, item(p))
	}
	return list
}
