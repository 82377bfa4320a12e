package java

import "slices"

// progress marks the steps of a search that may run into a cycle.
type progress uint8

const (
	notStarted progress = iota
	started
	finished
)

const accessModifiers = Public | Protected | Private

func (c *checker) checkModifiers(at Pos, given, allowed Modifiers) {
	if extra := given &^ allowed; extra != 0 {
		c.fail(at, "modifier %s is not allowed here", extra)
	}
	if access := given & accessModifiers; access&(access-1) != 0 {
		c.fail(at, "illegal combination of modifiers: %s", access)
	}
}

// checkExclusive rejects a modifier together with any of others.
func (c *checker) checkExclusive(at Pos, given, modifier, others Modifiers) {
	if given.Has(modifier) && given.Has(others) {
		c.fail(at, "illegal combination of modifiers: %s", given&(modifier|others))
	}
}

// declareClasses names the classes and lists them.
func (c *checker) declareClasses() {
	c.file.AllClasses = nil
	hasPublic := false
	for i, class := range c.file.Classes {
		if classNamed(c.file.Classes[:i], class.Name) != nil {
			c.fail(class.Pos, "class %s is declared twice", class.Name)
		}
		if hasPublic && class.Modifiers.Has(Public) && !c.stub {
			c.fail(class.Pos, "a file can hold only one public class")
		}
		hasPublic = hasPublic || class.Modifiers.Has(Public)
		c.declareClass(class, nil)
	}
}

func classNamed(classes []*Class, name string) *Class {
	for _, class := range classes {
		if class.Name == name {
			return class
		}
	}
	return nil
}

func (c *checker) declareClass(class, outer *Class) {
	c.enter(c.reporter, class.Pos)
	defer c.leave()
	class.Outer, class.Package, class.Library = outer, c.file.Package, c.stub
	class.Super, class.Interfaces, class.allInterfaces, class.linking = nil, nil, nil, notStarted
	class.Fields, class.Methods, class.Nested = nil, nil, nil
	class.Flags, class.BinaryName = c.classFlags(class), binaryName(class)
	c.file.AllClasses = append(c.file.AllClasses, class)
	for around := outer; around != nil; around = around.Outer {
		if around.Name == class.Name {
			c.fail(class.Pos, "class %s has the name of a class around it", class.Name)
		}
	}
	for _, member := range class.Members {
		if nested, ok := member.(*Class); ok {
			if classNamed(class.Nested, nested.Name) != nil {
				c.fail(nested.Pos, "class %s is declared twice", nested.Name)
			}
			class.Nested = append(class.Nested, nested)
			c.declareClass(nested, class)
		}
	}
}

func binaryName(class *Class) string {
	switch {
	case class.Outer != nil:
		return class.Outer.BinaryName + "$" + class.Name
	case class.Package != "":
		return class.Package + "." + class.Name
	}
	return class.Name
}

func (c *checker) classFlags(class *Class) Modifiers {
	flags, allowed := class.Modifiers, Public|Abstract|Final|Strictfp
	if class.Interface {
		flags |= Abstract
	}
	if outer := class.Outer; outer != nil {
		allowed |= Static
		if outer.Interface {
			flags |= Public | Static
		} else {
			allowed |= Protected | Private
		}
		if class.Interface {
			flags |= Static
		}
		if !flags.Has(Static) {
			c.unsupported(class.Pos, "an inner class that is not static")
		}
	}
	c.checkModifiers(class.Pos, class.Modifiers, allowed)
	c.checkExclusive(class.Pos, flags, Abstract, Final)
	return flags
}

// linkClasses resolves the supertypes.
func (c *checker) linkClasses() {
	for _, class := range c.file.AllClasses {
		c.link(class)
	}
}

func (c *checker) link(class *Class) {
	switch class.linking {
	case finished:
		return
	case started:
		c.fail(class.Pos, "cyclic inheritance involving %s", class.Name)
	}
	c.enter(c.reporter, class.Pos)
	defer c.leave()
	if class.Outer != nil {
		c.link(class.Outer)
	}
	class.linking = started
	if class != c.lib.Object {
		class.Super = c.lib.Object
	}
	if class.Extends != nil {
		class.Super = c.supertype(class, class.Extends)
		if class.Interface || class.Super.Interface || class.Super.Flags.Has(Final) {
			c.fail(class.Extends.Pos, "%s cannot extend %s", class.Name, class.Super.Name)
		}
		class.allInterfaces = slices.Clone(class.Super.allInterfaces)
	}
	for i := range class.Implements {
		c.implement(class, &class.Implements[i])
	}
	class.linking = finished
}

func (c *checker) supertype(class *Class, name *TypeName) *Class {
	t := c.resolveTypeIn(class.Outer, name)
	if !t.IsClass() || name.Wildcard {
		c.fail(name.Pos, "%s cannot be a supertype", name)
	}
	c.link(t.Class)
	return t.Class
}

func (c *checker) implement(class *Class, name *TypeName) {
	face := c.supertype(class, name)
	if !face.Interface {
		c.fail(name.Pos, "%s is not an interface", face.Name)
	}
	if slices.Contains(class.Interfaces, face) {
		c.fail(name.Pos, "interface %s is repeated", face.Name)
	}
	class.Interfaces = append(class.Interfaces, face)
	for _, above := range append([]*Class{face}, face.allInterfaces...) {
		if !slices.Contains(class.allInterfaces, above) {
			class.allInterfaces = append(class.allInterfaces, above)
		}
	}
}
