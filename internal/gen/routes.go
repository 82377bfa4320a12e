package gen

import (
	"slices"
	"strings"
)

// route adds a callee to the program, with some way to reach it, and returns the call.
func (g *generator) route(c callee) string {
	c.name = g.unique("cut")
	var routes weighted[func(*generator, callee) string]
	routes.add((*generator).directly, 24)
	routes.add((*generator).byInterface, 5)
	routes.add((*generator).byForwarders, 2)
	routes.add((*generator).byTwoCallers, 2)
	routes.add((*generator).byConstructor, 2)
	// These two are linked anew for each plan, which costs more than most compilations.
	routes.add((*generator).byLambda, 1)
	routes.add((*generator).byHandle, 1)
	return routes.draw(g.Random)(g, c)
}

func (c callee) names() (names []string) {
	for _, p := range c.params {
		names = append(names, p.name)
	}
	return names
}

func (c callee) call(name string) string { return invocation(name, c.names()...) }

// header returns the start of a declaration of c under another name.
func (c callee) header(name string) string {
	var declared []string
	for _, p := range c.params {
		declared = append(declared, string(p.typ)+" "+p.name)
	}
	if c.throws == "" {
		return invocation(name, declared...)
	}
	return invocation(name, declared...) + " throws " + c.throws
}

func (c callee) declare(modifiers, name string) string {
	return code("%s %s %s {\n%s}\n", modifiers, c.result, c.header(name), indent(strings.Join(c.body, "\n")))
}

// forward returns the statement that ends a method like c with a call.
func (c callee) forward(call string) string {
	if c.result == tVoid {
		return call + ";"
	}
	return "return " + call + ";"
}

// like returns a new callee with c's parameters and result.
func (g *generator) like(c callee, body ...string) callee {
	c.name, c.body = g.unique("via"), body
	return c
}

func (g *generator) directly(c callee) string {
	return c.call(g.provide(c.name, c.declare("static", c.name)))
}

// byForwarders has some chains end around the compilers' limits on depth.
func (g *generator) byForwarders(c callee) string {
	call := g.directly(c)
	for range Pick(g.Random, 1, 2, 3, 9, 16) {
		link := g.like(c, c.forward(call))
		g.addBallast(&link, Pick(g.Random, 0, pastSmall, pastSmall, pastSmall, pastHot))
		call = g.directly(link)
	}
	return call
}

// byTwoCallers gives the callee a hot call and a rare one, so that a tree may hold it twice.
func (g *generator) byTwoCallers(c callee) string {
	statement := c.forward(g.directly(c))
	return g.directly(g.like(c, "if "+g.sometimes()+" {", indentation+statement, "} else {", indentation+statement, "}"))
}

// byInterface has one, two or more receivers, of which one is the most common.
func (g *generator) byInterface(c callee) string {
	step := g.unique("Step")
	g.provide(step, code("interface %s {\n    %s %s;\n}", step, c.result, c.header("take")))
	count := Pick(g.Random, 1, 2, 2, 3)
	if count > 1 {
		c.body = lines{c.forward(g.directly(c))}
	}
	receiver := ""
	for i := range count {
		class := g.unique("Step")
		g.provide(class, code("static final class %s implements %s {\n%s}", class, step, indent(c.declare("public", "take"))))
		one := cast(typ(step), "new "+class+"()")
		if g.Chance(50) {
			one = g.provideField(strings.ToLower(class), code("static %s %%s = new %s();", step, class))
		}
		if i > 0 {
			one = code("(%s ? %s : %s)", Pick(g.Random, g.sometimes, g.sometimes, g.rare)(), one, receiver)
		}
		receiver = one
	}
	return c.call(receiver + ".take")
}

// byLambda passes the arguments in the fields of a lambda.
func (g *generator) byLambda(c callee) string {
	action, bare := g.unique("Action"), c
	bare.params = nil
	g.provide(action, code("interface %s {\n    %s %s;\n}", action, c.result, bare.header("act")))
	return g.directly(g.like(c, code("%s action = () -> %s;", action, g.directly(c)), c.forward("action.act()")))
}

// byConstructor runs the code while an object is half made.
func (g *generator) byConstructor(c callee) string {
	class, field, last := g.unique("Maker"), "", len(c.body)-1
	made := c.call("new " + class)
	if c.body = slices.Clone(c.body); c.result != tVoid {
		c.body[last] = "made = " + strings.TrimPrefix(c.body[last], "return ")
		field, made = code("%s%s made;\n", Pick(g.Random, "final ", ""), c.result), made+".made"
	}
	constructor := code("%s {\n%s}", c.header(class), indent(strings.Join(c.body, "\n")))
	g.provide(class, code("static final class %s {\n%s}", class, indent(field+constructor)))
	return made
}

func (g *generator) byHandle(c callee) string {
	g.directly(c)
	var classes []string
	for _, t := range slices.Concat([]variable{{typ: c.result}}, c.params) {
		erased, _, _ := strings.Cut(string(t.typ), "<")
		classes = append(classes, erased+strings.Repeat("[]", strings.Count(string(t.typ), ">[]"))+".class")
	}
	handle := g.constantOf(tHandle, code("MethodHandles.lookup().findStatic(Main.class, %q, %s)", c.name, invocation("MethodType.methodType", classes...)))
	call := c.call(handle + ".invokeExact")
	if c.result != tVoid {
		call = code("(%s) %s", c.result, call)
	}
	return g.directly(g.like(c, "try {", indentation+c.forward(call), "} catch (RuntimeException | Error thrown) {", indentation+"throw thrown;",
		"} catch (Throwable thrown) {", indentation+"throw new IllegalStateException(thrown);", "}"))
}
