package classfile_test

import (
	"testing"

	"github.com/coldcall/coldcall/internal/classfile"
)

func FuzzRewrite(f *testing.F) {
	f.Add(shapes(f).Data)
	f.Fuzz(func(t *testing.T, data []byte) {
		standIn := classfile.Ref{Class: "p.StandIn", Name: "call", Descriptor: "()V"}
		rewritten, err := classfile.Rewrite(data, func(classfile.Call) (classfile.Ref, bool) { return standIn, true }, true)
		if err != nil {
			return
		}
		class, err := classfile.Parse(rewritten)
		if err != nil {
			t.Fatal(err)
		}
		for _, m := range class.Methods {
			for _, call := range m.Calls {
				if call.Op != classfile.InvokeSpecial && call.Op != classfile.InvokeDynamic && (call.Op != classfile.InvokeStatic || call.Class != standIn.Class) {
					t.Errorf("%s still calls %+v", m.Name, call)
				}
			}
		}
	})
}
