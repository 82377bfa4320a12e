package study

import (
	"cmp"
	_ "embed"
	"fmt"
	"slices"
	"strings"

	"github.com/coldcall/coldcall/internal/badinput"
	"github.com/coldcall/coldcall/internal/java/outline"
	"github.com/coldcall/coldcall/internal/target"
)

const (
	harnessClass, harnessDriver = "ColdcallHarness", "coldcall$drive"
	blackhole                   = "org.openjdk.jmh.infra.Blackhole"
)

// stateMaker is the member of a harness that makes JMH's states as its runner does.
//
//go:embed states.java.txt
var stateMaker string

// forLibrary returns the request for a method in a jar or in the JDK, with a program that calls it.
func forLibrary(backend target.Backend, r Request) (Request, error) {
	surveyor, ok := backend.(target.Surveyor)
	if !ok {
		return r, badinput.Errorf("the built-in target takes only Java files: add --target jdk")
	}
	methods, err := libraryMethods(surveyor, r)
	if err != nil {
		return r, err
	}
	// JMH's generated stubs, and JMH itself, share names with many a benchmark.
	if benchmarks := keep(methods, func(m target.Method) bool { return m.Benchmark && matcher(r.Method)(m) }); len(benchmarks) > 0 {
		methods = benchmarks
	}
	method, err := find(methods, "--method", r.Method)
	if err != nil {
		return r, err
	}
	class, _, _ := strings.Cut(method.Name, "::")
	header := ""
	if dot := strings.LastIndexByte(class, '.'); dot >= 0 && r.Library != InJDK {
		header = "package " + class[:dot] + ";\n"
	}
	if r.Driver != "" && r.Call == "" {
		driver, err := find(keep(methods, isDriver), "--driver", r.Driver)
		if err != nil {
			return r, err
		}
		r.Call = sourceName(strings.Replace(driver.Name, "::", ".", 1)) + "(" + strings.Repeat("n", len(driver.Params)) + ")"
		method.Result = driver.Result
	}
	members, err := harnessFor(method, r.Call)
	r.Program.Name, r.Program.Library = harnessClass+".java", &target.Library{Class: class}
	r.Program.Source = header + "public class " + harnessClass + " {\n" + members + "\n}\n"
	r.Method, r.Driver, r.Call = method.String(), harnessDriver, ""
	return r, err
}

func libraryMethods(surveyor target.Surveyor, r Request) ([]target.Method, error) {
	if r.Library == InJDK {
		return surveyor.MethodsOf(parsePattern(r.Method).class)
	}
	return surveyor.MethodsOn([]string{r.Library})
}

// withHarness returns the request with a driver added to its source, for a method that needs one.
func withHarness(r Request, method target.Method) (Request, error) {
	name, own, _ := strings.Cut(method.Name, "::")
	class := outline.Read(r.Program.Source).Class(name)
	if class == nil {
		return r, badinput.Errorf("%s is not declared in a named class: name a --driver", method)
	}
	if at := slices.IndexFunc(class.Methods, func(m outline.Method) bool { return m.Name == own && len(m.Params) == len(method.Params) }); at >= 0 {
		method.Result = class.Methods[at].Result
	}
	members, err := harnessFor(method, r.Call)
	r.Program.Source = outline.Apply(r.Program.Source, class.AddMembers(strings.ReplaceAll(members, "\n", " ")))
	r.Driver, r.Call = harnessDriver, ""
	return r, err
}

func sourceName(binary string) string { return strings.ReplaceAll(binary, "$", ".") }

// harnessFor returns a driver with its fields. They are not final, so that no compiler takes their objects for constants.
func harnessFor(m target.Method, call string) (string, error) {
	var fields []string
	hold := func(typ string) (string, error) {
		value, err := specimen(typ, m.Benchmark)
		name := fmt.Sprint("coldcall$", len(fields))
		fields = append(fields, fmt.Sprintf("static %s %s = %s;", sourceName(typ), name, value))
		return name, err
	}
	if call == "" {
		class, name, _ := strings.Cut(m.Name, "::")
		receiver, args, err := sourceName(class), make([]string, len(m.Params)), error(nil)
		if !m.Static && name != "<init>" {
			receiver, err = hold(class)
		}
		for i := 0; i < len(args) && err == nil; i++ {
			if args[i] = primitiveOf(m.Params[i]); args[i] == "" {
				args[i], err = hold(m.Params[i])
			}
		}
		if err != nil {
			return "", badinput.Errorf("coldcall cannot call %s, since %v: say how with --call", m, err)
		}
		if call = receiver + "." + name; name == "<init>" {
			call, m.Result = "new "+receiver, class
		}
		call += "(" + strings.Join(args, ", ") + ")"
	}
	result, verb := cmp.Or(m.Result, "void"), "return "
	if result == "void" {
		verb = ""
	} else if primitiveOf(result) == "" {
		result = "Object"
	}
	if m.Benchmark {
		fields = slices.Insert(fields, 0, stateMaker)
	}
	return strings.Join(append(fields, fmt.Sprintf("static %s %s(int n) throws Throwable { %s%s; }", result, harnessDriver, verb, call)), "\n"), nil
}

// primitiveOf returns a value that varies with n, or "" for a reference. It is small, since it is often an index.
func primitiveOf(typ string) string {
	switch typ {
	case "boolean":
		return "(n & 1) == 0"
	case "byte", "short", "char", "int", "long", "float", "double":
		return "(" + typ + ") (n & 7)"
	}
	return ""
}

func specimen(typ string, isState bool) (string, error) {
	switch element, isArray := strings.CutSuffix(typ, "[]"); {
	case typ == blackhole:
		return "new " + blackhole + `("Today's password is swordfish. I understand instantiating Blackholes directly is dangerous.")`, nil
	case isState:
		return "coldcall$state(" + sourceName(typ) + ".class)", nil
	case isArray && primitiveOf(element) != "":
		return "new " + element + "[16]", nil
	case isArray:
		return "", fmt.Errorf("it takes a %s", typ)
	case slices.Contains([]string{"java.lang.String", "java.lang.CharSequence", "java.lang.Object"}, typ):
		return `new String("a cold call")`, nil
	}
	return "new " + sourceName(typ) + "()", nil
}
