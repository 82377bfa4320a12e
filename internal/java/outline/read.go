package outline

import (
	"slices"
	"strings"

	"github.com/coldcall/coldcall/internal/java"
)

// Read outlines a source file.
func Read(source string) File {
	r := reader{tokens: slices.DeleteFunc(slices.Collect(java.Lexemes(source)), func(l java.Lexeme) bool { return l.Comment })}
	for i := range r.tokens {
		if rest := r.tokens[i:]; len(rest) > 2 && rest[0].Text == "System" && rest[1].Text == "." && rest[2].Text == "exit" {
			start := i
			if i >= 4 && join(r.tokens[i-4:i]) == "java.lang." {
				start = i - 4
			}
			r.file.Exits = append(r.file.Exits, Span{r.tokens[start].Start, rest[2].End()})
		}
	}
	r.members(nil)
	return r.file
}

type reader struct {
	// tokens is what is left to read.
	tokens []java.Lexeme
	file   File
}

// members reads declarations up to the closing brace of owner, which is nil at the top level.
func (r *reader) members(owner *Class) {
	for len(r.tokens) > 0 {
		head := r.head()
		if len(r.tokens) == 0 {
			return
		}
		switch stop := r.tokens[0]; stop.Text {
		case "}":
			r.tokens = r.tokens[1:]
			if owner != nil {
				owner.Close = stop.Start
				return
			}
		case ";":
			r.tokens = r.tokens[1:]
			if owner == nil && len(head) > 0 && head[0].Text == "package" {
				r.file.Package = join(head[1:])
			}
		default:
			r.declaration(head, owner)
		}
	}
}

// head reads up to a brace or a semicolon outside parentheses, and leaves annotations out.
func (r *reader) head() []java.Lexeme {
	var head []java.Lexeme
	for depth := 0; len(r.tokens) > 0; {
		t := r.tokens[0]
		if depth == 0 && (t.Text == "{" || t.Text == "}" || t.Text == ";") {
			break
		}
		if t.Text == "@" && len(r.tokens) > 1 && r.tokens[1].Text != "interface" {
			r.skipAnnotation()
			continue
		}
		depth = max(0, depth+nesting(t, "(", ")"))
		head, r.tokens = append(head, t), r.tokens[1:]
	}
	return head
}

func (r *reader) skipAnnotation() {
	r.tokens = r.tokens[2:]
	for len(r.tokens) > 1 && r.tokens[0].Text == "." {
		r.tokens = r.tokens[2:]
	}
	if len(r.tokens) > 0 && r.tokens[0].Text == "(" {
		r.skipBalanced("(", ")")
	}
}

// skipBalanced skips from an opening token through its partner.
func (r *reader) skipBalanced(open, close string) Span {
	span := Span{Start: r.tokens[0].Start}
	for depth := 0; len(r.tokens) > 0 && (depth > 0 || span.End == 0); r.tokens = r.tokens[1:] {
		depth += nesting(r.tokens[0], open, close)
		span.End = r.tokens[0].End()
	}
	return span
}

// declaration reads what a head and an opening brace start.
func (r *reader) declaration(head []java.Lexeme, owner *Class) {
	if name, ok := className(head); ok {
		r.class(name, head, owner)
		return
	}
	body := r.skipBalanced("{", "}")
	if method, ok := methodOf(head); ok && owner != nil {
		method.Body = body
		owner.Methods = append(owner.Methods, method)
	}
}

func className(head []java.Lexeme) (string, bool) {
	for i, t := range head[:max(0, len(head)-1)] {
		switch t.Text {
		case "=", "(":
			return "", false
		case "class", "interface", "enum", "record":
			if name := head[i+1]; name.Word {
				return name.Text, true
			}
		}
	}
	return "", false
}

func (r *reader) class(name string, head []java.Lexeme, owner *Class) {
	class := Class{Name: name, Path: name}
	if owner != nil {
		class.Name, class.Path = owner.Name+"$"+name, owner.Path+"."+name
	} else if r.file.Package != "" {
		class.Name = r.file.Package + "." + name
	}
	if i := index(head, "public"); i >= 0 {
		class.Public = Span{head[i].Start, head[i].End()}
	}
	slot := len(r.file.Classes)
	r.file.Classes = append(r.file.Classes, class)
	r.tokens = r.tokens[1:]
	r.members(&class)
	r.file.Classes[slot] = class
}

func methodOf(head []java.Lexeme) (Method, bool) {
	open, close := index(head, "("), index(head, ")")
	if open < 1 || close < open || index(head, "=") >= 0 {
		return Method{}, false
	}
	m := Method{
		Name: head[open-1].Text, Static: index(head, "static") >= 0,
		Result: join(withoutModifiers(head[:open-1])), Throws: join(head[close+1:]),
	}
	params, start, depth := head[open+1:close+1], 0, 0
	for i, t := range params {
		depth += strings.Count(t.Text, "<") - strings.Count(t.Text, ">") // One token may close several.
		if (t.Text == "," && depth == 0 || t.Text == ")") && i > start {
			m.Params, start = append(m.Params, paramOf(withoutModifiers(params[start:i]))), i+1
		}
	}
	return m, true
}

// paramOf moves brackets from the name to the type, and reads "..." as brackets.
func paramOf(tokens []java.Lexeme) Param {
	for i, t := range slices.Backward(tokens) {
		if t.Word {
			return Param{strings.Replace(join(tokens[:i]), "...", "[]", 1) + join(tokens[i+1:]), t.Text}
		}
	}
	return Param{}
}

func withoutModifiers(tokens []java.Lexeme) []java.Lexeme {
	return slices.DeleteFunc(slices.Clone(tokens), func(t java.Lexeme) bool {
		return slices.Contains([]string{"public", "protected", "private", "static", "final", "synchronized", "strictfp", "default"}, t.Text)
	})
}

func index(tokens []java.Lexeme, text string) int {
	return slices.IndexFunc(tokens, func(t java.Lexeme) bool { return t.Text == text })
}

func nesting(t java.Lexeme, open, close string) int {
	switch t.Text {
	case open:
		return 1
	case close:
		return -1
	}
	return 0
}

// join writes tokens on one line, with a space only between words.
func join(tokens []java.Lexeme) string {
	var out strings.Builder
	for i, t := range tokens {
		if i > 0 && t.Word && tokens[i-1].Word {
			out.WriteByte(' ')
		}
		out.WriteString(t.Text)
	}
	return out.String()
}
