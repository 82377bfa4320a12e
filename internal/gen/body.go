package gen

import (
	"fmt"
	"strconv"
	"strings"
)

const (
	indentation  = "    "
	maxNesting   = 4
	maxCallDepth = 5
)

// variable is anything that can be read again and again: a local, or a path such as o1.next.
type variable struct {
	name string
	typ  typ
	// fixed variables are never assigned, so lambdas may capture them and loops rely on them.
	fixed bool
	// counter marks a fixed variable that its loop does assign.
	counter  bool
	nullable bool
	// length is an array's length, if that is known to be over minLength.
	length int
	// limit, if positive, says that an int is at least 0 and below it.
	limit int
}

// body is a method's text so far, and what is known at its end.
type body struct {
	text   []byte
	indent int
	vars   []variable
	// focus holds the variables that the current shape is about.
	focus    []variable
	lastAtom string
	names    int
	// result is what a return statement gives, or "" where there may be none.
	result typ
	// acc is the variable that gathers what the method has computed.
	acc variable

	// The cost of one call is bounded: an operation costs trips, the product
	// of the trip counts around it, and loops and calls must fit the budget.
	budget, spent, trips int

	callDepth, nesting int
	// guarded says that a handler is near, so that throwing loses little.
	guarded bool
	// locking says that this is within a synchronized statement.
	locking bool
	// plain keeps expressions to arithmetic on the variables in scope.
	plain bool
	// spacing is the factor of the counter in a kernel's indexes.
	spacing int
	// loop is the innermost loop, and holds the outer ones.
	loop *loopContext
}

// code formats Java text. Its operands are text, types and numbers.
func code(format string, operands ...any) string { return fmt.Sprintf(format, operands...) }

// bare drops the parentheses around a whole expression.
func bare(expr string) string {
	if !strings.HasPrefix(expr, "(") {
		return expr
	}
	depth := 0
	for i, c := range expr {
		switch c {
		case '(':
			depth++
		case ')':
			depth--
		}
		if depth == 0 && i < len(expr)-1 {
			return expr
		}
	}
	return expr[1 : len(expr)-1]
}

func cast(t typ, expr string) string { return code("((%s) %s)", t, expr) }

// convert casts expr, of type from, unless it is a to already.
func convert(expr string, from, to typ) string {
	if from == to {
		return expr
	}
	return cast(to, expr)
}

func invocation(name string, args ...string) string {
	plain := make([]string, len(args))
	for i, arg := range args {
		plain[i] = bare(arg)
	}
	return name + "(" + strings.Join(plain, ", ") + ")"
}

func (b *body) line(format string, operands ...any) {
	b.text = append(b.text, strings.Repeat(indentation, b.indent)...)
	b.text = append(fmt.Appendf(b.text, format, operands...), '\n')
	b.spend(1)
}

func (b *body) assign(target, value string) { b.line("%s = %s;", target, bare(value)) }

func (b *body) spend(cost int) { b.spent += cost * b.trips }

// allowance is the cost that one more operation may have here.
func (b *body) allowance() int { return max(0, b.budget-b.spent) / b.trips }

func (b *body) name(stem string) string {
	b.names++
	return stem + strconv.Itoa(b.names)
}

// declare writes a local variable and brings it into scope.
func (b *body) declare(v variable, value string) variable {
	v.name = b.name(v.typ.stem())
	b.line("%s %s = %s;", v.typ, v.name, bare(value))
	b.vars = append(b.vars, v)
	return v
}

// indented writes statements one level in, in a scope of their own.
func (b *body) indented(write func()) {
	vars, focus := len(b.vars), b.focus
	b.indent++
	b.nesting++
	write()
	b.indent--
	b.nesting--
	b.vars, b.focus = b.vars[:vars], focus
}

// block writes "header { ... }". A header such as "else" joins the block before it.
func (b *body) block(header string, write func()) {
	if word, _, _ := strings.Cut(header, " "); word == "else" || word == "catch" || word == "finally" {
		b.extendLine(header + " {")
	} else {
		b.line("%s {", header)
	}
	b.indented(write)
	b.line("}")
}

func (b *body) extendLine(text string) {
	b.text = append(b.text[:len(b.text)-1], " "+text+"\n"...)
}

func (b *body) when(condition string, write func()) { b.block("if ("+bare(condition)+")", write) }

// perhaps writes statements within what wrap puts around them, this often in a hundred, and else bare.
func (g *generator) perhaps(percent int, wrap func(func()), write func()) {
	if g.Chance(percent) {
		wrap(write)
	} else {
		write()
	}
}

// capture returns what write would have written.
func (b *body) capture(write func()) string {
	start := len(b.text)
	write()
	text := string(b.text[start:])
	b.text = b.text[:start]
	return text
}

// find picks a variable that suits, most often one in focus.
func (g *generator) find(suits func(variable) bool) (variable, bool) {
	if focused := Keep(g.focus, suits); len(focused) > 0 && g.Chance(70) {
		return Pick(g.Random, focused...), true
	}
	if all := Keep(g.vars, suits); len(all) > 0 {
		return pickRecent(g.Random, all), true
	}
	return variable{}, false
}

// some returns a variable of exactly type t that is hardly ever null, and declares one if need be.
func (g *generator) some(t typ) variable {
	if v, ok := g.find(func(v variable) bool { return v.typ == t && !v.nullable }); ok && g.Chance(80) {
		return v
	}
	return g.declare(variable{typ: t, fixed: g.Chance(40)}, g.expr(t, 2))
}

// dares reports whether the next operation may be one that throws.
func (g *generator) dares() bool {
	if g.plain {
		return false
	}
	if g.guarded {
		return g.Chance(scaled(g.style.Daring, 10, 45))
	}
	return g.Below(1000) < scaled(g.style.Daring, 0, 20)
}

// cramped reports whether the code here should stay simple.
func (g *generator) cramped() bool {
	return g.room <= 0 || g.nesting >= maxNesting || g.allowance() < 8
}

// callLibrary pays for a call that has much library code behind it.
func (g *generator) callLibrary() {
	g.spend(libraryCost)
	g.libraryCalls++
}
