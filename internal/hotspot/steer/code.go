package steer

import (
	"slices"

	"github.com/coldcall/coldcall/internal/classfile"
	"github.com/coldcall/coldcall/internal/hotspot/jvmlog"
)

// Name names a method and its overloads, as the JVM's logs and patterns do.
type Name = jvmlog.Method

// Method is a method with bytecode.
type Method struct {
	Class *classfile.Class
	*classfile.Method
}

// ID returns the method's name with its class.
func (m Method) ID() Name { return Name{Class: m.Class.Name, Name: m.Name} }

// Site is a call that can reach the code's own methods.
type Site struct {
	*classfile.Call
	Callees []Method
	// Bound means that the callee is known without a profile or the class hierarchy.
	Bound bool
}

// Code is the call graph of the classes in which plans decide site by site. Calls
// that leave them are Library's. It serves one goroutine at a time.
type Code struct {
	classes    []*classfile.Class
	lookup     jvmlog.Lookup
	sites      map[*classfile.Method][]Site
	calls      map[*classfile.Call]Site
	ancestries map[string][]*classfile.Class
}

// NewCode returns the code of a whole program.
func NewCode(classes []*classfile.Class) *Code {
	byName := map[string]*classfile.Class{}
	for _, class := range classes {
		byName[class.Name] = class
	}
	return NewOpenCode(classes, func(name string) *classfile.Class { return byName[name] })
}

// NewOpenCode returns code whose roots and overriding methods are in classes,
// and whose other callees are in any class that lookup knows.
func NewOpenCode(classes []*classfile.Class, lookup jvmlog.Lookup) *Code {
	return &Code{classes: classes, lookup: lookup, sites: map[*classfile.Method][]Site{}, calls: map[*classfile.Call]Site{}, ancestries: map[string][]*classfile.Class{}}
}

// Lookup returns the class with a binary name, or nil.
func (c *Code) Lookup(name string) *classfile.Class { return c.lookup(name) }

// Methods returns a new list of the methods that can be roots.
func (c *Code) Methods() []Method {
	var methods []Method
	for _, class := range c.classes {
		for i := range class.Methods {
			if class.Methods[i].CodeSize > 0 {
				methods = append(methods, Method{class, &class.Methods[i]})
			}
		}
	}
	return methods
}

// Sites returns a method's calls of the code's own methods, in bytecode order.
func (c *Code) Sites(caller Method) []Site {
	sites, known := c.sites[caller.Method]
	if known {
		return sites
	}
	for i := range caller.Calls {
		if site := c.siteAt(&caller.Calls[i]); len(site.Callees) > 0 {
			sites = append(sites, site)
		}
	}
	c.sites[caller.Method] = sites
	return sites
}

// Reach returns the roots and all that they may call, nearest first.
func (c *Code) Reach(roots ...Method) []Method { return slices.Concat(c.layers(roots)...) }

// layers groups what the roots may call by its distance from them.
func (c *Code) layers(roots []Method) [][]Method {
	seen := map[Method]bool{}
	for _, root := range roots {
		seen[root] = true
	}
	var layers [][]Method
	for layer := roots; len(layer) > 0; {
		layers = append(layers, layer)
		var next []Method
		for _, caller := range layer {
			for _, site := range c.Sites(caller) {
				for _, callee := range site.Callees {
					if !seen[callee] {
						seen[callee], next = true, append(next, callee)
					}
				}
			}
		}
		layer = next
	}
	return layers
}

func (c *Code) siteAt(call *classfile.Call) Site {
	site, known := c.calls[call]
	if !known {
		site = c.link(call)
		c.calls[call] = site
	}
	return site
}

func (c *Code) link(call *classfile.Call) Site {
	site := Site{Call: call}
	if call.Op == classfile.InvokeDynamic {
		// Where a lambda is made stands in for where it is called.
		if call.Target != nil {
			site.Callees = c.resolve(call.Target.Class, call.Target.Name, call.Target.Descriptor)
		}
		return site
	}
	site.Callees = c.resolve(call.Class, call.Name, call.Descriptor)
	site.Bound = call.Op == classfile.InvokeStatic || call.Op == classfile.InvokeSpecial ||
		len(site.Callees) == 1 && isFinal(site.Callees[0])
	if !site.Bound {
		site.Callees = append(site.Callees, c.overriders(call)...)
	}
	return site
}

func isFinal(m Method) bool {
	return m.Access.Has(classfile.Final) || m.Access.Has(classfile.Private) || m.Class.Access.Has(classfile.Final)
}

// resolve returns the method that a class has or inherits, if it has bytecode.
func (c *Code) resolve(className, name, descriptor string) []Method {
	for _, class := range c.ancestry(className) {
		if m := class.Method(name, descriptor); m != nil && m.CodeSize > 0 {
			return []Method{{class, m}}
		} else if m != nil || name == "<init>" {
			break
		}
	}
	return nil
}

func (c *Code) overriders(call *classfile.Call) []Method {
	var found []Method
	declarer := c.lookup(call.Class)
	for _, class := range c.classes {
		m := class.Method(call.Name, call.Descriptor)
		if m == nil || m.CodeSize == 0 || m.Access.Has(classfile.Static) || class == declarer {
			continue
		}
		if declarer == nil || slices.Contains(c.ancestry(class.Name), declarer) {
			found = append(found, Method{class, m})
		}
	}
	return found
}

// ancestry returns a class, its superclasses and then their interfaces, as far as they are known.
func (c *Code) ancestry(name string) []*classfile.Class {
	found, known := c.ancestries[name]
	if known {
		return found
	}
	for class := c.lookup(name); class != nil && !slices.Contains(found, class); class = c.lookup(class.Super) {
		found = append(found, class)
	}
	for i := 0; i < len(found); i++ {
		for _, name := range found[i].Interfaces {
			if class := c.lookup(name); class != nil && !slices.Contains(found, class) {
				found = append(found, class)
			}
		}
	}
	c.ancestries[name] = found
	return found
}
