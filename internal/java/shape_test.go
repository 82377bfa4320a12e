package java

import "testing"

func TestShape(t *testing.T) {
	const source = `class A { int x; int f(A a) { return a.x + Math.max(1, 2); } }`
	for other, same := range map[string]bool{
		`class B { int g(B b) { return Math.max(7, 0x10) + b.y; } /* moved */ int y; }`: true,
		`class A { int x; int f(A a) { return a.x + Math.min(1, 2); } }`:                false,
		`class A { int x; int f(A a) { return a.x - Math.max(1, 2); } }`:                false,
	} {
		if (Shape(source) == Shape(other)) != same {
			t.Errorf("%s: want the same shape: %t", other, same)
		}
	}
}
