package minimize

import (
	"fmt"
	"slices"
	"strings"

	"github.com/coldcall/coldcall/internal/java"
	"github.com/coldcall/coldcall/internal/target"
	"github.com/coldcall/coldcall/internal/target/syntax"
)

// hazard is what countHazards counts, or an operand that is safe only as it is written.
// A candidate may have only those that its base has.
type hazard struct {
	birth int
	what  string
}

// reveals starts the text of each hazard that may show an identity hash.
const reveals = "reveals"

func (a *attributed) isAsSafeAs(base *attributed) bool {
	for h := range a.hazards {
		if !base.hazards[h] {
			return false
		}
	}
	return true
}

func (a *attributed) revealsIdentity() bool { return a.hazards[hazard{what: reveals}] }

func (a *attributed) findHazards() {
	a.hazards, a.frozen = map[hazard]bool{}, map[*node]bool{}
	for _, n := range a.Nodes {
		switch {
		case n.IsLoop() && loopsForever(n):
			a.add(n.Start, "endless")
		case n.Is("EQUAL_TO", "NOT_EQUAL_TO"):
			if x, y := n.Children[0], n.Children[1]; mayBeValueObject(x) && mayBeValueObject(y) {
				a.add(a.operatorOf(n), "compares", x.Type, y.Type)
			}
		case n.Is("PLUS", "PLUS_ASSIGNMENT") && !syntax.IsPrimitive(n.Type):
			for i, operand := range n.Children {
				a.noteIdentity(a.operatorOf(n), i, operand, target.IdentityText)
			}
		case n.Is("METHOD_INVOCATION"):
			a.noteRevealingCall(n)
			a.noteShownBits(n)
			if simpleName(n.Callee().Owner) == "Unsafe" {
				a.noteAccess(n)
			}
		}
	}
	if a.revealsIdentity() {
		// Any class may be the one that is shown, so none may lose its own hashCode or toString.
		for _, class := range a.Nodes {
			for _, trait := range []target.Traits{target.IdentityHash, target.IdentityText} {
				if class.IsClass() && class.Traits.Has(trait) {
					a.add(class.End-1, "inherits", trait)
				}
			}
		}
	}
}

func (a *attributed) add(offset int, what ...any) {
	a.hazards[hazard{a.births[offset], fmt.Sprint(what...)}] = true
}

func (a *attributed) operatorOf(n *node) int {
	for lexeme := range java.Lexemes(a.Source[n.Children[0].End:n.End]) {
		if !lexeme.Comment {
			return n.Children[0].End + lexeme.Start
		}
	}
	return n.Start
}

// mayBeValueObject reports whether x may be a box or a string, whose identity a compiler may change.
func mayBeValueObject(x *node) bool {
	class, _, _ := strings.Cut(x.Type, "<")
	return !x.Bare().Is("NULL_LITERAL") && slices.Contains([]string{
		"Object", "Number", "Comparable", "CharSequence", "String", "Boolean", "Byte", "Short", "Character", "Integer", "Long", "Float", "Double",
	}, strings.TrimPrefix(class, "java.lang."))
}

func (a *attributed) noteIdentity(offset, operand int, x *node, trait target.Traits) {
	for x = x.Bare(); x.Is("TYPE_CAST") && x.Traits.Has(trait); {
		x = x.Child("Expression").Bare()
	}
	if x.Traits.Has(trait) {
		a.add(offset, reveals, operand, x.Type == "java.lang.Object", strings.Count(x.Type, "[]"), x.Is("NEW_CLASS"))
		a.hazards[hazard{what: reveals}] = true
	}
}

func (a *attributed) noteRevealingCall(call *node) {
	callee, trait := call.Callee(), target.IdentityText
	switch callee.Name {
	case "identityHashCode":
		a.add(call.End-1, reveals)
		return
	case "hash", "hashCode":
		trait = target.IdentityHash
	case "toString", "print", "println", "printf", "format", "formatted", "append", "insert", "valueOf":
	default:
		return
	}
	arguments, receiver := call.All("Arguments"), callee.Child("Expression")
	switch {
	case len(arguments) == 0 && callee.Name != "hashCode" && callee.Name != "toString":
	case len(arguments) == 0 && receiver != nil:
		a.noteIdentity(call.End-1, 0, receiver, trait)
	case len(arguments) == 0 && callee.Owner == "java.lang.Object":
		a.add(call.End-1, reveals)
	case callee.Declaration == nil:
		for _, argument := range arguments {
			if callee.Owner != "java.util.Arrays" || !syntax.IsPrimitive(strings.TrimSuffix(argument.Type, "[]")) {
				a.noteIdentity(call.End-1, 0, argument, trait)
			}
		}
	}
}

// noteShownBits freezes each floating-point value whose bits a call can show, since what keeps a NaN away from there is a part of it.
func (a *attributed) noteShownBits(call *node) {
	callee, arguments := call.Callee(), call.All("Arguments")
	if receiver := callee.Child("Expression"); receiver != nil && (strings.HasPrefix(callee.Name, "reinterpret") || callee.Name == "viewAsIntegralLanes") &&
		(strings.Contains(receiver.Type, "Float") || strings.Contains(receiver.Type, "Double")) {
		a.freeze(call, "lanes", receiver)
	}
	if showsBits(callee) {
		for i, argument := range arguments {
			if (argument.Type == "float" || argument.Type == "double") && !argument.Is("FLOAT_LITERAL", "DOUBLE_LITERAL") {
				a.add(call.End-1, "bits", i, a.spelling(argument))
				a.freezeGuards(call, argument)
			}
		}
	}
}

func showsBits(callee *node) bool {
	return strings.Contains(callee.Name, "ToRaw") || callee.Name == "copySign" || callee.Name == "floatToFloat16" || simpleName(callee.Owner) == "Unsafe" ||
		callee.Owner == "java.lang.invoke.VarHandle" || strings.HasPrefix(callee.Owner, "java.nio.") || strings.HasPrefix(callee.Owner, "java.lang.foreign.")
}

// freezeGuards keeps the body of a method of the program that an operand passes through, if that tests for NaN.
func (a *attributed) freezeGuards(call, operand *node) {
	testsForNaN := func(n *node) bool {
		return n.Name == "isNaN" || n.Is("EQUAL_TO", "NOT_EQUAL_TO") && n.Children[0].Text() == n.Children[1].Text()
	}
	for _, use := range operand.Subtree {
		if body := use.Declaration.Child("Body"); body != nil && body.Contains(testsForNaN) {
			a.freeze(call, "guard", body)
		}
	}
}

// freeze lets a call stay only with these nodes as they are.
func (a *attributed) freeze(call *node, role string, nodes ...*node) {
	a.freezeAround(call, role, func(*node) bool { return false }, nodes...)
}

// freezeAround is freeze, but leaves out the parts that are free to change.
func (a *attributed) freezeAround(call *node, role string, isFree func(*node) bool, nodes ...*node) {
	var spellings []string
	for _, x := range nodes {
		var free []*node
		for _, n := range x.Subtree {
			switch {
			case isWithin(n, free):
			case isFree(n):
				free = append(free, n)
			default:
				a.frozen[n] = true
			}
		}
		spellings = append(spellings, a.spelling(x, free...))
	}
	a.add(call.End-1, role, spellings)
}

func isWithin(n *node, parts []*node) bool {
	return slices.ContainsFunc(parts, func(part *node) bool { return part.Holds(n) })
}

// spelling returns a node's tokens, with the birth of its declaration and its type in the place of each of the program's names.
func (a *attributed) spelling(x *node, free ...*node) string {
	var cuts []cut
	for _, n := range free {
		cuts = append(cuts, cut{n.Start - x.Start, n.End - x.Start, say("_")})
	}
	for _, n := range x.Subtree {
		d := n.Declaration
		if n.Is("VARIABLE") {
			d = n
		}
		if d == nil || n.NameStart() < 0 || d.NameStart() < 0 || isWithin(n, free) {
			continue
		}
		typeName := d.Type
		if !syntax.IsPrimitive(strings.TrimRight(typeName, "[]")) && !strings.HasPrefix(typeName, "java.") {
			typeName = strings.Repeat("[]", strings.Count(typeName, "[]")) // The program's classes can be renamed.
		}
		start := n.NameStart() - x.Start
		cuts = append(cuts, cut{start, start + len(n.Name), say(fmt.Sprint("$", a.births[d.NameStart()], " ", typeName))})
	}
	return strings.Join(slices.Collect(java.Tokens(string(render(x.Text(), cuts).text))), " ")
}

// loopsForever is neverEnds for an attributed program.
func loopsForever(loop *node) bool {
	condition := loop.Child("Condition").Bare()
	if loop.Is("ENHANCED_FOR_LOOP") || condition != nil && condition.Text() == "false" {
		return false
	}
	repeats := func(test func(*node) bool) bool {
		return slices.ContainsFunc(loop.Children, func(part *node) bool { return part.Slot != "Initializer" && part.Contains(test) })
	}
	mayChange := func(x *node) bool {
		if x.IsLocal() {
			return repeats(func(n *node) bool {
				return n.Target() != nil && n.Target().Declaration == x.Declaration && changesEachTime(n)
			})
		}
		return x.Is("ARRAY_ACCESS", "METHOD_INVOCATION") || x.Symbol == "FIELD" && !x.Traits.Has(target.Final)
	}
	ends := func(n *node) bool {
		to := n.Destination()
		if n.Is("CONTINUE") && (to == loop || to == loop.Parent && to.Is("LABELED_STATEMENT")) {
			return false
		}
		return n.Is("THROW") || to != nil && to.Holds(loop)
	}
	return (condition == nil || !condition.Contains(mayChange)) && !repeats(ends)
}

// changesEachTime reports whether an assignment can give a value that differs from one iteration to the next.
func changesEachTime(assignment *node) bool {
	value := assignment.Child("Expression").Bare()
	if strings.HasSuffix(assignment.Kind, "CREMENT") || assignment.Type == "boolean" {
		return true
	}
	if assignment.Is("ASSIGNMENT") {
		return !value.IsConstant() && (value.Declaration == nil || value.Declaration != assignment.Target().Declaration)
	}
	idle := "0"
	if assignment.Is("MULTIPLY_ASSIGNMENT", "DIVIDE_ASSIGNMENT") {
		idle = "1"
	}
	if value.Is("TYPE_CAST") {
		value = value.Child("Expression")
	}
	text := strings.TrimRight(value.Text(), "Lfd")
	return !value.IsConstant() || text != "0" && text != idle
}
