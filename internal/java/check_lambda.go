package java

import (
	"slices"
	"strconv"
)

// lambdaFrame is a lambda whose body is being checked.
type lambdaFrame struct {
	*Lambda
	outer *lambdaFrame
	// firstVar is the position in the scope of the lambda's first own variable.
	firstVar int
}

// functionOf returns the one abstract method of a functional interface, or nil for any other type.
func functionOf(t Type) *Method {
	if !t.IsClass() || !t.Class.Interface {
		return nil
	}
	var function *Method
	for _, face := range append([]*Class{t.Class}, t.Class.allInterfaces...) {
		for _, m := range face.Methods {
			ofObject := t.Class.Super.override(m)
			switch {
			case !m.Flags.Has(Abstract) || ofObject != nil && ofObject.Flags.Has(Public):
			case ofObject == nil && t.Class.Dispatch(m) != m:
			case function != nil:
				return nil
			default:
				function = m
			}
		}
	}
	return function
}

func (c *checker) checkLambda(e *Lambda, to Type) {
	function := functionOf(to)
	if function == nil || len(function.Params) != len(e.Params) {
		c.fail(e.Pos, "%s is not a functional interface with %d parameters", to, len(e.Params))
	}
	e.Implements, e.Owner, e.Captures, e.CapturesThis = function, c.class, nil, false
	outer := c.context
	c.lambda = &lambdaFrame{e, c.lambda, len(c.scope)}
	c.around, c.thrown = nil, nil
	for i, param := range e.Params {
		t := function.Params[i].Type
		typed := param.TypeName.Name != ""
		if typed != (e.Params[0].TypeName.Name != "") || !typed && param.Final || typed && c.resolveType(&param.TypeName) != t {
			c.fail(param.Pos, "parameter %s does not fit %s", param.Name, function.Signature())
		}
		c.declareVar(param, t)
	}
	c.lambdaBody(e)
	c.checkThrows(function.Throws)
	c.context = outer
	e.Name = "lambda$" + c.lambdaHost() + "$" + strconv.Itoa(len(c.lambdas))
	c.lambdas = append(c.lambdas, e)
}

func (c *checker) lambdaBody(e *Lambda) {
	switch result := e.Implements.Result; {
	case e.Body != nil:
		c.block(e.Body)
		if c.completes(e.Body) && result.Kind() != Void {
			c.fail(e.Pos, "the lambda can end without returning a value")
		}
	case result.Kind() == Void:
		c.effect(e.X)
	default:
		c.assign(e.X, result)
	}
}

// lambdaHost returns javac's word for the member that holds a lambda.
func (c *checker) lambdaHost() string {
	switch {
	case c.method == nil && c.static:
		return "static"
	case c.method == nil || c.method.IsConstructor():
		return "new"
	}
	return c.method.Name
}

// capture notes a use of the variable at a position in the scope.
func (c *checker) capture(position int) {
	v := c.scope[position]
	for frame := c.lambda; frame != nil && position < frame.firstVar && v.Const == nil; frame = frame.outer {
		if !slices.Contains(frame.Captures, v) {
			frame.Captures = append(frame.Captures, v)
		}
	}
}

func (c *checker) checkCaptures() {
	for _, lambda := range c.lambdas {
		for _, v := range lambda.Captures {
			if v.Reassigned {
				c.fail(lambda.Pos, "a lambda uses %s, which is not effectively final", v.Name)
			}
		}
	}
}
