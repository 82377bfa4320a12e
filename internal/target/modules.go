package target

import (
	"slices"
	"strings"
)

// PreviewOption turns on a release's preview features, in javac and in the JVM.
const PreviewOption = "--enable-preview"

// isModuleOption takes an option's name, without its value.
func isModuleOption(name string) bool {
	return slices.Contains([]string{"--add-modules", "--add-exports", "--add-opens", "--add-reads"}, name)
}

// JoinModuleFlags spells each option about modules as NAME=VALUE, where its value was the next word.
func JoinModuleFlags(flags []string) (joined []string) {
	for _, flag := range flags {
		name, value, _ := strings.Cut(flag, " ")
		switch last := len(joined) - 1; {
		case last >= 0 && isModuleOption(joined[last]):
			joined[last] += "=" + flag
		case isModuleOption(name) && value != "":
			joined = append(joined, name+"="+strings.TrimSpace(value))
		default:
			joined = append(joined, flag)
		}
	}
	return joined
}

// WithOptions returns the program with those of some joined JVM flags that its source may need.
func (p Program) WithOptions(flags []string) Program {
	for _, flag := range flags {
		if name, _, _ := strings.Cut(flag, "="); (isModuleOption(name) || flag == PreviewOption) && !slices.Contains(p.Options, flag) {
			p.Options = append(slices.Clip(p.Options), flag)
		}
	}
	return p
}
