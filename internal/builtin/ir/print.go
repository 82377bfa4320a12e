package ir

import (
	"fmt"
	"strconv"
	"strings"

	bc "github.com/coldcall/coldcall/internal/builtin/bytecode"
)

// String lists the graph, one value a line.
func (g *Graph) String() string {
	var text strings.Builder
	for _, b := range g.Blocks {
		text.WriteString(b.String() + ":")
		if len(b.Preds) > 0 {
			text.WriteString(" <- " + join(b.Preds))
		}
		if b.IsLoopHead() {
			text.WriteString(" (loop)")
		}
		text.WriteByte('\n')
		for _, values := range [][]*Value{b.Phis, b.Values} {
			for _, v := range values {
				text.WriteString("    " + g.describe(v) + "\n")
			}
		}
	}
	return text.String()
}

func (b *Block) String() string { return "b" + strconv.Itoa(int(b.ID)) }

// String returns v as an operand: its name, or a constant's value.
func (v *Value) String() string {
	switch {
	case v.Op != Const:
		return "v" + strconv.Itoa(int(v.ID))
	case v.Kind == bc.Long:
		return strconv.FormatInt(v.Aux, 10) + "L"
	case v.Kind == bc.Float:
		return strconv.FormatFloat(v.Kind.Decode(v.Aux), 'g', -1, 32) + "f"
	case v.Kind == bc.Double:
		return strconv.FormatFloat(v.Kind.Decode(v.Aux), 'g', -1, 64) + "d"
	case v.Kind == bc.Ref && v.Aux == 0:
		return "null"
	case v.Kind == bc.Ref:
		return "@" + strconv.FormatInt(v.Aux, 10)
	}
	return strconv.FormatInt(v.Aux, 10)
}

func join[T fmt.Stringer](items []T) string {
	words := make([]string, len(items))
	for i, item := range items {
		words[i] = item.String()
	}
	return strings.Join(words, " ")
}

func (g *Graph) describe(v *Value) string {
	line := v.Op.String()
	if v.Kind != bc.Void {
		line = fmt.Sprintf("%s %s = %s", v, v.Kind, line)
	}
	if detail := g.detail(v); detail != "" {
		line += " <" + detail + ">"
	}
	if len(v.Args) > 0 {
		line += " " + join(v.Args)
	}
	if v.Op.EndsBlock() && len(v.Block.Succs) > 0 {
		line += " -> " + join(v.Block.Succs)
	}
	for s := v.State; s != nil; s = s.Outer {
		if s.Method == nil {
			line += fmt.Sprintf("  {#%d %s: %s}", s.Object, s.Class.Name, join(s.Values))
		} else {
			line += fmt.Sprintf("  [%s@%d %s]", s.Method.Name, s.PC, join(s.Values))
		}
	}
	return line
}

func (g *Graph) detail(v *Value) string {
	switch v.Op {
	case Param, CallVirtual:
		return strconv.FormatInt(v.Aux, 10)
	case Compare:
		return v.Cond.String()
	case Convert, LoadElem, StoreElem:
		return bc.Kind(v.Aux).String()
	case InstanceOf, HasClass, New, NewArray, Box, DeferredBox, InitClass, CastCheck:
		return g.Class(v).Name
	case LoadField, LoadStatic, StoreField, StoreStatic:
		return g.Field(v).Owner.Name + "." + g.Field(v).Name
	case Call:
		return g.Program.Methods[v.Aux].Name
	case Guard:
		return fmt.Sprintf("%s 0 or %s", v.Cond, v.TrapReason())
	case Trap:
		return v.TrapReason().String()
	}
	return ""
}
