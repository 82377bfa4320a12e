package experiment

import (
	"fmt"
	"strings"

	"github.com/coldcall/coldcall/internal/java/outline"
	"github.com/coldcall/coldcall/internal/plan"
	"github.com/coldcall/coldcall/internal/target"
)

// A bridge is a class that is added to each class that has drivers. It lets
// the worker call one, even a private one, without the allocations of reflection.
const (
	bridgeName   = "ColdcallBridge"
	bridgeSource = "public static final class " + bridgeName +
		" implements java.util.function.IntToLongFunction, java.util.function.Supplier<java.lang.Object> {" +
		" private final int driver$; private java.lang.Object last$;" +
		" public " + bridgeName + "(int driver) { driver$ = driver; }" +
		" public java.lang.Object get() { java.lang.Object last = last$; last$ = null; return last; }" +
		" public long applyAsLong(int n$) { try { switch (driver$) { %s default: return 0; } }" +
		" catch (java.lang.Throwable thrown) { last$ = thrown; return 0; } } }"
)

// entry is the way to one driver.
type entry struct {
	bridge string
	index  int
}

// addBridges returns the source with bridges, on its own lines, and the entries by target.Method's string.
func addBridges(source string) (string, map[string]entry) {
	var edits []outline.Edit
	entries := map[string]entry{}
	for _, class := range outline.Read(source).Classes {
		var cases strings.Builder
		for i, m := range class.Methods {
			driver := target.Method{Name: plan.MethodName(class.Name, m.Name)}
			if len(m.Params) == 1 && m.Params[0].Type == "int" {
				driver.Params = []string{"int"}
			}
			if m.Static && len(m.Params) == len(driver.Params) {
				fmt.Fprintf(&cases, "case %d: %s ", i, bridgeCall(class, m))
				entries[driver.String()] = entry{class.Name + "$" + bridgeName, i}
			}
		}
		if cases.Len() > 0 && class.Close > 0 {
			edits = append(edits, class.AddMembers(fmt.Sprintf(bridgeSource, cases.String())))
		}
	}
	return outline.Apply(source, edits...), entries
}

func bridgeCall(class outline.Class, m outline.Method) string {
	call := class.Path + "." + m.Name + "(" + strings.Repeat("n$", len(m.Params)) + ")"
	switch m.Result[strings.LastIndexByte(m.Result, '>')+1:] {
	case "void":
		return call + "; return 0;"
	case "boolean":
		return "return " + call + " ? 1 : 0;"
	case "float", "double":
		return "return java.lang.Double.doubleToLongBits(" + call + ");"
	case "byte", "short", "char", "int", "long":
		return "return " + call + ";"
	}
	return "last$ = " + call + "; return 0;"
}

func isBridge(class string) bool { return strings.HasSuffix(class, "$"+bridgeName) }
