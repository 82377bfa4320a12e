package javac

import (
	"regexp"
	"slices"
	"strings"

	"github.com/coldcall/coldcall/internal/hotspot/jdk"
	"github.com/coldcall/coldcall/internal/target"
)

const (
	addVectors = "--add-modules=jdk.incubator.vector"
	openUnsafe = "--add-exports=java.base/jdk.internal.misc=ALL-UNNAMED"
)

var (
	importsVectors = regexp.MustCompile(`\bimport\s+(static\s+)?jdk\.incubator\.vector\.`)
	importsUnsafe  = regexp.MustCompile(`\bimport\s+(static\s+)?jdk\.internal\.misc\.`)
)

// ModuleOptions returns what javac and java both need for a source's imports.
func ModuleOptions(source string) (options []string) {
	// The patterns are slow over a whole source.
	if strings.Contains(source, "jdk.incubator.") && importsVectors.MatchString(source) {
		options = append(options, addVectors)
	}
	if strings.Contains(source, "jdk.internal.") && importsUnsafe.MatchString(source) {
		options = append(options, openUnsafe)
	}
	return options
}

// RunOptions returns all that a JVM of a release needs for a program.
func RunOptions(program target.Program, feature int) []string {
	options := ModuleOptions(program.Source)
	for _, option := range program.Options {
		if feature >= 9 && !slices.Contains(options, option) {
			options = append(options, option)
		}
	}
	return options
}

// SharedModuleOptions returns those that any generated program may need of a JDK. With
// them, such programs share javac's contexts and the workers, whatever they import.
func SharedModuleOptions(kit *jdk.JDK) (options []string) {
	if kit.VectorAPI {
		options = append(options, addVectors)
	}
	if kit.Feature >= 9 {
		options = append(options, openUnsafe)
	}
	return options
}

func (c *Compiler) options(program target.Program) []string {
	if program.IsGenerated() {
		return slices.Concat(languageOptions(program), SharedModuleOptions(c.jdk))
	}
	return Options(program, c.jdk.Feature)
}
