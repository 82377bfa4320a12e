package lower

import (
	"slices"

	bc "github.com/coldcall/coldcall/internal/builtin/bytecode"
	"github.com/coldcall/coldcall/internal/java"
	"github.com/coldcall/coldcall/internal/plan"
)

// lambdaClass is what a JVM spins for a lambda: a class with a field for each
// captured value, whose adapter passes them to the static method that is the body.
type lambdaClass struct {
	*bc.Class
	implements *java.Method
	adapter    *bc.Method
	// shared is the one instance of a lambda that captures nothing.
	shared bc.Word
}

func (c *coder) lambda(e *java.Lambda) bc.Reg {
	class := c.lambdas[e]
	if class == nil {
		class = c.spin(e)
		c.lambdas[e] = class
	}
	if class.shared != 0 {
		c.emit(bc.Instr{Op: bc.Init, C: class.ID})
		return c.constant(bc.Ref, class.shared)
	}
	var captured []bc.Reg
	if e.CapturesThis {
		captured = append(captured, this)
	}
	for _, v := range e.Captures {
		captured = append(captured, c.locals[v])
	}
	object := c.instantiate(class.Class)
	for slot, value := range captured {
		c.emit(bc.Instr{Op: bc.PutField, A: value, B: object, C: class.Fields[slot].ID})
	}
	return object
}

func (l *linker) spin(e *java.Lambda) *lambdaClass {
	owner := l.class(e.Owner.Type())
	class := &lambdaClass{implements: e.Implements, Class: &bc.Class{
		Name: owner.Name + "$$Lambda", SimpleName: owner.SimpleName + "$$Lambda", Super: l.class(l.lib.Object.Type()), Concrete: true, Final: true,
		InitFirst: l.appendInitializedInterfaces(nil, []*java.Class{e.Type.Class}),
	}}
	l.addClass(class.Class, origin{e.Type, class})
	body := l.addMethod(&bc.Method{Name: plan.MethodName(owner.Name, e.Name), Owner: owner, Static: true, Result: l.typeOf(e.Implements.Result)})
	capture := func(name string, t bc.Type) {
		l.addField(class.Class, &bc.Field{Name: name, Kind: t.Kind, Class: t.Class, Immutable: true}, false)
		body.Params = append(body.Params, t)
	}
	if e.CapturesThis {
		capture("this", bc.Type{Kind: bc.Ref, Class: owner})
	}
	for _, v := range e.Captures {
		capture(v.Name, l.typeOf(v.Type))
	}
	if len(class.Fields) == 0 {
		class.shared = l.literal(class.Class)
	}
	class.adapter = l.addMethod(&bc.Method{
		Name: plan.MethodName(class.Name, e.Implements.Name), Owner: class.Class, Adapter: true,
		Params: []bc.Type{{Kind: bc.Ref, Class: class.Class}}, Result: body.Result,
	})
	for _, param := range e.Params {
		body.Params, class.adapter.Params = append(body.Params, l.typeOf(param.Type)), append(class.adapter.Params, l.typeOf(param.Type))
	}
	l.pending = append(l.pending, func() {
		l.newCoder(class.adapter, e.Owner).adapterBody(e, body)
		l.newCoder(body, e.Owner).lambdaBody(e)
	})
	return class
}

func (c *coder) adapterBody(e *java.Lambda, body *bc.Method) {
	c.at = e.Pos
	site := &bc.Site{Callee: body}
	for _, field := range c.m.Owner.Fields {
		site.Args = append(site.Args, c.result(c.mark(), field.Kind, bc.Instr{Op: bc.GetField, B: this, C: field.ID}))
	}
	for param := range e.Params {
		site.Args = append(site.Args, bc.Reg(1+param))
	}
	c.emit(bc.Instr{Op: bc.Return, B: c.emitCall(site)})
	c.finish()
}

func (c *coder) lambdaBody(e *java.Lambda) {
	c.nameParams(slices.Concat(e.Captures, e.Params))
	switch {
	case e.Body != nil:
		c.stmt(e.Body)
	case c.m.Result.Kind == bc.Void:
		c.stmt(&java.ExprStmt{Pos: e.Pos, X: e.X})
	default:
		c.stmt(&java.Return{Pos: e.Pos, X: e.X})
	}
	c.finish()
}
