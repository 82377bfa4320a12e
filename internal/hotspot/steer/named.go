package steer

import (
	"regexp"
	"slices"
	"strings"

	"github.com/coldcall/coldcall/internal/classfile"
)

var descriptorClass = regexp.MustCompile(`L([^;]+);`)

// NamedClasses lists in order the classes that these name, in their code or in a descriptor.
func NamedClasses(classes ...*classfile.Class) []string {
	var names, descriptors []string
	for _, class := range classes {
		names = append(names, class.Uses...)
		for _, field := range class.Fields {
			descriptors = append(descriptors, field.Descriptor)
		}
		for _, method := range class.Methods {
			descriptors = append(descriptors, method.Descriptor)
			for _, call := range method.Calls {
				descriptors = append(descriptors, call.Descriptor)
			}
		}
	}
	slices.Sort(descriptors)
	for _, match := range descriptorClass.FindAllStringSubmatch(strings.Join(slices.Compact(descriptors), ""), -1) {
		names = append(names, strings.ReplaceAll(match[1], "/", "."))
	}
	slices.Sort(names)
	return slices.Compact(names)
}
