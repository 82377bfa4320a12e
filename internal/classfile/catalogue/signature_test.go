package catalogue

import (
	"testing"

	"github.com/coldcall/coldcall/internal/classfile"
)

const flatMap = "<R:Ljava/lang/Object;>(Ljava/util/function/Function<-TT;+Ljava/util/List<*>;>;[[I)Ljava/util/List<TR;>;"

func TestSignature(t *testing.T) {
	s := parseMethod(&classfile.Method{Signature: flatMap})
	if len(s.variables) != 1 || !s.takesBoxes || len(s.params) != 2 || s.params[1].dimensions != 2 || s.result.hasWildcard() ||
		s.params[0].arguments[0].sort != variable || s.params[0].arguments[1].arguments[0].sort != anything {
		t.Errorf("got %+v", s)
	}
	if parseMethod(&classfile.Method{Signature: "<X:Ljava/lang/Throwable;>()V"}).takesBoxes {
		t.Error("a box is taken for a Throwable")
	}
}

func FuzzSignature(f *testing.F) {
	f.Add(flatMap)
	f.Add("<K::LA<TK;>.B<*>;>LC;LD;")
	f.Fuzz(func(t *testing.T, text string) {
		method, class := parseMethod(&classfile.Method{Signature: text}), parseHeader(&classfile.Class{Signature: text})
		if len(method.params) > len(text) || len(class.supers) > len(text)+1 {
			t.Errorf("%q has more types than bytes", text)
		}
	})
}
