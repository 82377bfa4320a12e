package investigate

import (
	"strings"
	"testing"
)

func TestConstructs(t *testing.T) {
	const source = `class Main { // no switch here
		int f(int n) { try { return Math.max(n % 3, Integer.MIN_VALUE) + "finally".length(); } catch (Error e) { return (char) n; } } }`
	for withOperators, want := range map[bool]string{false: "catch max", true: "% catch char max"} {
		if got := strings.Join(Constructs(source, withOperators), " "); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func TestWhatOnlyCarriesAValueIsNoConstruct(t *testing.T) {
	const source = `class Main { int f(int[] a) { return Arrays.hashCode(a); }
		VarHandle g() { try { return MethodHandles.lookup().findVarHandle(); } catch (Exception e) { return null; } } }`
	if got := strings.Join(Constructs(source, false), " "); got != "VarHandle" {
		t.Errorf("got %q", got)
	}
}
