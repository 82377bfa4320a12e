package minimize

import (
	"slices"

	"github.com/coldcall/coldcall/internal/java"
)

// offerModifiers drops modifiers, throws clauses, imports and the package line.
func offerModifiers(e *editor) {
	f := e.tree
	if f.Package != "" {
		e.offerAbout("package", 1, func() { f.Package = "" })
	}
	for _, imported := range f.Imports {
		e.offerAbout(imported.Name, 1, func() { f.Imports = without(f.Imports, imported) })
	}
	java.Walk(f, java.Visitor{
		Member: func(member java.Member) bool {
			e.offerMemberModifiers(member)
			return true
		},
		Var: func(v *java.Var) {
			if v.Final {
				e.offer(v, func() { v.Final = false })
			}
		},
	})
}

func (e *editor) offerMemberModifiers(member java.Member) {
	var modifiers *java.Modifiers
	kept := java.Static | java.Default
	switch m := member.(type) {
	case *java.Class:
		modifiers = &m.Modifiers
	case *java.Field:
		modifiers = &m.Modifiers
	case *java.Method:
		modifiers = &m.Modifiers
		for _, thrown := range m.Throws {
			e.offer(m, func() { m.Throws = without(slices.Clone(m.Throws), thrown) })
		}
		if m.Chain != nil && !m.Chain.Implicit {
			e.offer(m, func() { m.Chain = nil })
		}
	default:
		return
	}
	// The launcher and jtreg want a public main in a public class.
	if member == java.Member(e.tree.Main) || member == java.Member(e.tree.Main.Owner) {
		kept |= java.Public
	}
	for bit := java.Public; bit <= java.Strictfp; bit <<= 1 {
		if (*modifiers &^ kept).Has(bit) {
			e.offer(member, func() { *modifiers &^= bit })
		}
	}
}
