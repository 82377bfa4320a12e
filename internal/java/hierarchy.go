package java

import (
	"slices"
	"strings"
)

// IsSubclassOf reports whether c is other, extends it or implements it.
func (c *Class) IsSubclassOf(other *Class) bool {
	if other.Interface {
		return c == other || slices.Contains(c.allInterfaces, other)
	}
	for ; c != nil; c = c.Super {
		if c == other {
			return true
		}
	}
	return false
}

// AllInterfaces lists the interfaces above c, direct or not, each once.
func (c *Class) AllInterfaces() []*Class { return c.allInterfaces }

func (c *Class) isAboveArrays() bool {
	return c.Super == nil || c.Library && (c.Name == "Cloneable" || c.Name == "Serializable")
}

// Dispatch returns the method that a virtual or interface call of m runs on an
// instance of c. It is abstract if c has no implementation.
func (c *Class) Dispatch(m *Method) *Method {
	if m.Flags.Has(Private|Static) || m.IsConstructor() {
		return m
	}
	for class := c; class != nil; class = class.Super {
		if found := class.override(m); found != nil {
			return found
		}
	}
	var best *Method
	for _, class := range c.allInterfaces {
		if found := class.override(m); found != nil && (best == nil || class.IsSubclassOf(best.Owner)) {
			best = found
		}
	}
	if best == nil {
		return m
	}
	return best
}

// override returns c's own virtual method with the signature of m, or nil.
func (c *Class) override(m *Method) *Method {
	for _, own := range c.Methods {
		if own.SameSignature(m) && !own.Flags.Has(Private|Static) {
			return own
		}
	}
	return nil
}

// SameSignature reports whether two checked methods agree in name and parameter types.
func (m *Method) SameSignature(other *Method) bool {
	return m.Name == other.Name && slices.EqualFunc(m.Params, other.Params, func(a, b *Var) bool { return a.Type == b.Type })
}

// Signature returns the checked method's name and parameter types: "append(String)", "max(int,int)".
func (m *Method) Signature() string {
	params := make([]string, len(m.Params))
	for i, p := range m.Params {
		params[i] = p.Type.String()
	}
	return m.Name + "(" + strings.Join(params, ",") + ")"
}
