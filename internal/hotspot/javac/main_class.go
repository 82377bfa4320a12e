package javac

import (
	"strings"

	"github.com/coldcall/coldcall/internal/classfile"
)

// instanceMainFeature is the release from which main may lack static, public and its parameter.
const instanceMainFeature = 25

// findMain chooses among the classes that have a main: the one that names the
// file, else the first top-level one that javac wrote, else a nested one.
func (o *Output) findMain(written []Class, feature int) string {
	best, bestRank := "", 0
	for _, class := range written {
		rank := 1
		if o.isTopLevel(class.Name) {
			rank++
		}
		if simpleName(class.Name)+".java" == o.FileName {
			rank++
		}
		if rank > bestRank && o.hasMain(class.Parsed, feature) {
			best, bestRank = class.Name, rank
		}
	}
	return best
}

func (o *Output) hasMain(class *classfile.Class, feature int) bool {
	const withArguments = "([Ljava/lang/String;)V"
	for ; class != nil; class = o.Lookup(class.Super) {
		for _, m := range class.Methods {
			if m.Name != "main" || m.Access.Has(classfile.Private|classfile.Abstract) {
				continue
			}
			if m.Descriptor == withArguments && m.Access.Has(classfile.Public) && m.Access.Has(classfile.Static) {
				return true
			}
			if feature >= instanceMainFeature && (m.Descriptor == withArguments || m.Descriptor == "()V") {
				return true
			}
		}
	}
	return false
}

func (o *Output) isTopLevel(name string) bool {
	for i, r := range name {
		if r == '$' && o.Lookup(name[:i]) != nil {
			return false
		}
	}
	return true
}

func simpleName(binaryName string) string {
	return binaryName[strings.LastIndexByte(binaryName, '.')+1:]
}
