package java_test

import (
	"fmt"
	"slices"
	"testing"

	"github.com/coldcall/coldcall/internal/java"
)

func TestConversionsAreAnnotated(t *testing.T) {
	for text, want := range map[string]string{
		"b + 1L":             "long>Object byte>long long>long",
		"boxed << 1L":        "int>Object Integer>int long>long",
		"boxed == boxed":     "boolean>Object Integer>Integer Integer>Integer",
		"b > 0 ? boxed : 1f": "float>Object boolean>boolean byte>int int>int Integer>float float>float",
		"\"\" + b":           "String>Object String>String byte>byte",
		"b += boxed":         "byte>Object byte>byte Integer>int",
		"Math.max(b, 1.0)":   "double>Object void>void byte>double double>double",
		"f(b)":               "long>Object byte>long",
	} {
		file := mustLoad(t, "class A { byte b; Integer boxed; Object x = "+text+"; long f(long... all) { return 0; } }")
		got := ""
		java.Walk(file.Classes[0].Fields[2].Init, java.Visitor{Expr: func(slot *java.Expr) bool {
			got += fmt.Sprintf(" %s>%s", (*slot).Info().Type, (*slot).Info().As)
			return true
		}})
		if got[1:] != want {
			t.Errorf("%s has%s, want %s", text, got, want)
		}
	}
}

func TestLambdasKnowTheirCaptures(t *testing.T) {
	file := mustLoad(t, `class A { int x; void f(int a, int b) { final int k = 1;
		Runnable r = () -> { int own = b; Runnable s = () -> f(a + k, own); };
		Runnable u = () -> {}; } }`)
	var got []string
	java.Walk(file, java.Visitor{Expr: func(slot *java.Expr) bool {
		if lambda, ok := (*slot).(*java.Lambda); ok {
			text := fmt.Sprint(lambda.Name, " ", lambda.CapturesThis)
			for _, v := range lambda.Captures {
				text += " " + v.Name
			}
			got = append(got, text)
		}
		return true
	}})
	if want := []string{"lambda$f$1 true b a", "lambda$f$0 true a own", "lambda$f$2 false"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestSiteIDsSurviveEditsOfAClone(t *testing.T) {
	original := mustLoad(t, "class A { static void f() { g(1); g(2); } static void g(int n) {} }")
	before := java.Print(original)
	file := java.Clone(original)
	body := file.Classes[0].Members[0].(*java.Method).Body
	second := body.Stmts[1]
	id := second.(*java.ExprStmt).X.(*java.Call).ID
	body.Stmts = []java.Stmt{second, java.Clone(second)}
	if err := java.Check(file); err != nil {
		t.Fatal(err)
	}
	sites, copyID := java.Sites(file), body.Stmts[1].(*java.ExprStmt).X.(*java.Call).ID
	if got, want := fmt.Sprint(java.Sites(original)[id], sites[id], sites[copyID]), "A::f > g #1 A::f > g #0 A::f > g #1"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
	if java.Print(original) != before {
		t.Error("editing the clone changed the original")
	}
}

func TestDispatch(t *testing.T) {
	file := mustLoad(t, `interface I { default void f() {} } interface J extends I { default void f() {} }
		class A implements I {} class B extends A implements J {} class C extends B { public void f() {} } class D extends C implements I {}`)
	got := ""
	for _, class := range file.Classes[2:] {
		got += class.Dispatch(file.Classes[0].Methods[0]).Owner.Name
	}
	if got != "IJCC" {
		t.Errorf("A to D run the f of %s, want IJCC", got)
	}
}
