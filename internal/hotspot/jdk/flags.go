package jdk

import (
	"regexp"
	"slices"
	"strings"

	"github.com/coldcall/coldcall/internal/plan"
)

// FlagKind says what it takes to set a flag.
type FlagKind string

const (
	Product FlagKind = "product"
	// Diagnostic and Experimental flags need Unlock.
	Diagnostic   FlagKind = "diagnostic"
	Experimental FlagKind = "experimental"
	// Develop flags exist only in debug builds.
	Develop FlagKind = "develop"
)

// Flag is one of a JVM's -XX flags.
type Flag struct {
	Name string
	// Type is HotSpot's: bool, int, uint, intx, uintx, uint64_t, size_t, double, ccstr or ccstrlist.
	Type string
	// Default is the value in a JVM that was given no options.
	Default string
	Kind    FlagKind
	// Compiler is the one that declares the flag, if any.
	Compiler plan.Compiler `json:",omitempty"`
}

// JDK 8 writes ":=" for a changed value. Later releases add the value's origin in a second pair of braces.
var flagLine = regexp.MustCompile(`(?m)^ *(\w+) (\w+) +:?= *(.*?) *\{([\w ]+)\}(?: \{[\w ,]+\})?$`)

// parseFlags reads the output of -XX:+PrintFlagsFinal.
func parseFlags(output string) map[string]Flag {
	flags := map[string]Flag{}
	for _, match := range flagLine.FindAllStringSubmatch(output, -1) {
		flag := Flag{Type: match[1], Name: match[2], Default: match[3], Kind: Product}
		for word := range strings.FieldsSeq(match[4]) {
			switch word {
			case "diagnostic", "experimental":
				flag.Kind = FlagKind(word)
			case "develop", "notproduct":
				flag.Kind = Develop
			case "C1":
				flag.Compiler = plan.C1
			case "C2":
				flag.Compiler = plan.C2
			case "JVMCI":
				flag.Compiler = plan.Graal
			}
		}
		flags[flag.Name] = flag
	}
	return flags
}

// Unlock returns the options that must come before diagnostic and experimental flags.
func Unlock() []string {
	return []string{"-XX:+UnlockDiagnosticVMOptions", "-XX:+UnlockExperimentalVMOptions"}
}

// Option returns the command-line form of a flag's value.
func Option(name, value string) string {
	switch value {
	case "true":
		return "-XX:+" + name
	case "false":
		return "-XX:-" + name
	}
	return "-XX:" + name + "=" + value
}

// CollectorOption returns the option that selects one of JDK.Collectors.
func CollectorOption(collector string) string { return "-XX:+Use" + collector + "GC" }

// CompilerOptions returns the options, if any are needed, that make compiler
// the one at the top tier. They come after Unlock. For C1 they keep Graal idle.
func (j *JDK) CompilerOptions(compiler plan.Compiler) []string {
	graalIsDefault := j.Flags["UseJVMCICompiler"].Default == "true"
	switch {
	case compiler != plan.Graal && graalIsDefault:
		return []string{"-XX:-UseJVMCICompiler"}
	case compiler == plan.Graal && !graalIsDefault && slices.Contains(j.Compilers, plan.Graal):
		return []string{"-XX:+UseJVMCICompiler"}
	}
	return nil
}

// CompilersLeft returns the compilers that can run in a JVM whose -XX:+PrintFlagsFinal printed this.
func (j *JDK) CompilersLeft(output string) []plan.Compiler {
	flags := parseFlags(output)
	is := func(name string, values ...string) bool { return slices.Contains(values, flags[name].Default) }
	tiered, mode := !is("TieredCompilation", "false"), flags["CompilationMode"].Default
	quickOnly := strings.HasPrefix(mode, "quick-only") || tiered && is("TieredStopAtLevel", "1", "2", "3")
	return slices.DeleteFunc(slices.Clone(j.Compilers), func(compiler plan.Compiler) bool {
		switch {
		case is("UseCompiler", "false"), tiered && is("TieredStopAtLevel", "0"):
			return true
		case compiler == plan.C1:
			return !quickOnly && (!tiered || strings.HasPrefix(mode, "high-only"))
		}
		return quickOnly
	})
}
