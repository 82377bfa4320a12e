package library

import (
	"testing"

	bc "github.com/coldcall/coldcall/internal/builtin/bytecode"
	"github.com/coldcall/coldcall/internal/java"
)

func TestCastMayTakeOneKindForTheOther(t *testing.T) {
	for kind := bc.Boolean; kind <= bc.Double; kind++ {
		if other := java.Kind(kind); other.String() != kind.String() {
			t.Errorf("%s has the number of %s", kind, other)
		}
	}
}
