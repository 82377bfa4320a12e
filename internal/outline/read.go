package outline

import (
	"slices"
	"strings"
)

// Read outlines a source file.
func Read(source string) File {
	r := reader{tokens: tokenize(source)}
	for i := range r.tokens {
		if rest := r.tokens[i:]; len(rest) > 2 && rest[0].text == "System" && rest[1].text == "." && rest[2].text == "exit" {
			start := i
			if i >= 4 && join(r.tokens[i-4:i]) == "java.lang." {
				start = i - 4
			}
			r.file.Exits = append(r.file.Exits, Span{r.tokens[start].start, rest[2].end()})
		}
	}
	r.members(nil)
	return r.file
}

type reader struct {
	// tokens is what is left to read.
	tokens []token
	file   File
}

// members reads declarations up to the closing brace of owner, which is nil at the top level.
func (r *reader) members(owner *Class) {
	for len(r.tokens) > 0 {
		head := r.head()
		if len(r.tokens) == 0 {
			return
		}
		switch stop := r.tokens[0]; stop.text {
		case "}":
			r.tokens = r.tokens[1:]
			if owner != nil {
				owner.Close = stop.start
				return
			}
		case ";":
			r.tokens = r.tokens[1:]
			if owner == nil && len(head) > 0 {
				r.directive(head, stop)
			}
		default:
			r.declaration(head, owner)
		}
	}
}

// head reads up to a brace or a semicolon outside parentheses, and leaves annotations out.
func (r *reader) head() []token {
	var head []token
	for depth := 0; len(r.tokens) > 0; {
		t := r.tokens[0]
		if depth == 0 && (t.text == "{" || t.text == "}" || t.text == ";") {
			break
		}
		if t.text == "@" && len(r.tokens) > 1 && r.tokens[1].text != "interface" {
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
	for len(r.tokens) > 1 && r.tokens[0].text == "." {
		r.tokens = r.tokens[2:]
	}
	if len(r.tokens) > 0 && r.tokens[0].text == "(" {
		r.skipBalanced("(", ")")
	}
}

// skipBalanced skips from an opening token through its partner.
func (r *reader) skipBalanced(open, close string) Span {
	span := Span{Start: r.tokens[0].start}
	for depth := 0; len(r.tokens) > 0 && (depth > 0 || span.End == 0); r.tokens = r.tokens[1:] {
		depth += nesting(r.tokens[0], open, close)
		span.End = r.tokens[0].end()
	}
	return span
}

func (r *reader) directive(head []token, semicolon token) {
	switch head[0].text {
	case "package":
		r.file.Package, r.file.Types = join(head[1:]), semicolon.end()
	case "import":
		r.file.Types = semicolon.end()
	}
}

// declaration reads what a head and an opening brace start.
func (r *reader) declaration(head []token, owner *Class) {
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

func className(head []token) (string, bool) {
	for i, t := range head[:max(0, len(head)-1)] {
		switch t.text {
		case "=", "(":
			return "", false
		case "class", "interface", "enum", "record":
			if name := head[i+1].text; isWordByte(name[0]) {
				return name, true
			}
		}
	}
	return "", false
}

func (r *reader) class(name string, head []token, owner *Class) {
	class := Class{Name: name, Path: name}
	if owner != nil {
		class.Name, class.Path = owner.Name+"$"+name, owner.Path+"."+name
	} else if r.file.Package != "" {
		class.Name = r.file.Package + "." + name
	}
	if i := index(head, "public"); i >= 0 {
		class.Public = Span{head[i].start, head[i].end()}
	}
	slot := len(r.file.Classes)
	r.file.Classes = append(r.file.Classes, class)
	r.tokens = r.tokens[1:]
	r.members(&class)
	r.file.Classes[slot] = class
}

func methodOf(head []token) (Method, bool) {
	open, close := index(head, "("), index(head, ")")
	if open < 1 || close < open || index(head, "=") >= 0 {
		return Method{}, false
	}
	m := Method{
		Name: head[open-1].text, Static: index(head, "static") >= 0, Private: index(head, "private") >= 0,
		Result: join(withoutModifiers(head[:open-1])), Throws: join(head[close+1:]),
	}
	params, start, depth := head[open+1:close+1], 0, 0
	for i, t := range params {
		depth += nesting(t, "<", ">")
		if (t.text == "," && depth == 0 || t.text == ")") && i > start {
			m.Params, start = append(m.Params, paramOf(withoutModifiers(params[start:i]))), i+1
		}
	}
	return m, true
}

// paramOf moves brackets from the name to the type, and reads "..." as brackets.
func paramOf(tokens []token) Param {
	for i, t := range slices.Backward(tokens) {
		if isWordByte(t.text[0]) {
			return Param{strings.Replace(join(tokens[:i]), "...", "[]", 1) + join(tokens[i+1:]), t.text}
		}
	}
	return Param{}
}

func withoutModifiers(tokens []token) []token {
	return slices.DeleteFunc(slices.Clone(tokens), func(t token) bool {
		return slices.Contains([]string{"public", "protected", "private", "static", "final", "synchronized", "strictfp", "default"}, t.text)
	})
}

func index(tokens []token, text string) int {
	return slices.IndexFunc(tokens, func(t token) bool { return t.text == text })
}

func nesting(t token, open, close string) int {
	switch t.text {
	case open:
		return 1
	case close:
		return -1
	}
	return 0
}

// join writes tokens on one line, with a space only between words.
func join(tokens []token) string {
	var out strings.Builder
	for i, t := range tokens {
		if i > 0 && isWordByte(t.text[0]) && isWordByte(tokens[i-1].text[0]) {
			out.WriteByte(' ')
		}
		out.WriteString(t.text)
	}
	return out.String()
}
