package javac

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/coldcall/coldcall/internal/badinput"
	"github.com/coldcall/coldcall/internal/classfile"
	"github.com/coldcall/coldcall/internal/target"
)

// Output is a compiled program.
type Output struct {
	// Main is the binary name of the class to launch.
	Main string
	// FileName is the name under which a plain javac takes the source.
	FileName string
	// Classes is sorted by name.
	Classes []Class
}

// Class is one class file.
type Class struct {
	// Name is a binary name.
	Name   string
	Data   []byte
	Parsed *classfile.Class
}

// Options returns the options with which a plain javac makes the same bytecode
// as Compile. Most generated programs concatenate with StringBuilder, which needs
// no costly linking and reaches C2's string optimizations. A user's file gets
// the bytecode that its author gets.
func Options(program target.Program, feature int) []string {
	options := slices.DeleteFunc(RunOptions(program, feature), func(option string) bool { return strings.HasPrefix(option, "--add-opens") })
	if slices.Contains(options, target.PreviewOption) {
		options = append(options, "-source", strconv.Itoa(feature))
	}
	return append(languageOptions(program), options...)
}

func languageOptions(program target.Program) []string {
	options := []string{"-encoding", "UTF-8", "-proc:none", "-implicit:none", "-Xlint:none"}
	if program.IsGenerated() && !strings.Contains(program.Source, "import "+target.ConcatFactory) {
		options = append(options, "-XDstringConcat=inline")
	}
	return options
}

// Compile returns a program's classes. A program that does not compile or has
// no main is bad input.
func (c *Compiler) Compile(ctx context.Context, program target.Program) (*Output, error) {
	output, err := c.CompileClasses(ctx, program)
	if err == nil && output.Main == "" {
		return nil, badinput.Errorf("%s has no main: no class declares public static void main(String[])", program.FileName())
	}
	return output, err
}

// CompileClasses is Compile for a source that needs no main.
func (c *Compiler) CompileClasses(ctx context.Context, program target.Program) (*Output, error) {
	reply, err := c.ask(ctx, "compile", program, slices.Concat(counted(c.options(program)), counted(program.Classpath))...)
	if err != nil {
		return nil, err
	}
	output := &Output{FileName: plainFileName(program)}
	for pair := range slices.Chunk(reply, 2) {
		class := Class{Name: pair[0], Data: []byte(pair[1])}
		if class.Parsed, err = classfile.Parse(class.Data); err != nil {
			return nil, fmt.Errorf("read javac's class %s: %w", class.Name, err)
		}
		output.Classes = append(output.Classes, class)
	}
	written := slices.Clone(output.Classes)
	slices.SortFunc(output.Classes, func(a, b Class) int { return cmp.Compare(a.Name, b.Name) })
	for _, class := range written {
		if output.isTopLevel(class.Name) && class.Parsed.Access.Has(classfile.Public) {
			output.FileName = simpleName(class.Name) + ".java"
		}
	}
	output.Main = output.findMain(written, c.jdk.Feature)
	return output, nil
}

// Lookup returns one of the program's classes, or nil.
func (o *Output) Lookup(name string) *classfile.Class {
	i, found := slices.BinarySearchFunc(o.Classes, name, func(c Class, name string) int { return cmp.Compare(c.Name, name) })
	if !found {
		return nil
	}
	return o.Classes[i].Parsed
}

// WriteTo writes the classes under dir, which then serves as a class path.
func (o *Output) WriteTo(dir string) error {
	for _, class := range o.Classes {
		path := filepath.Join(dir, strings.ReplaceAll(class.Name, ".", "/")+".class")
		if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
			return err
		}
		if err := os.WriteFile(path, class.Data, 0o644); err != nil {
			return err
		}
	}
	return nil
}

func counted(fields []string) []string {
	return append([]string{strconv.Itoa(len(fields))}, fields...)
}

var identifierFile = regexp.MustCompile(`^[A-Za-z_]\w*\.java$`)

// plainFileName returns a name that holds no path, and that can name a compact source file's class.
func plainFileName(program target.Program) string {
	if name := filepath.Base(program.FileName()); identifierFile.MatchString(name) {
		return name
	}
	return "Main.java"
}
