package steer

import (
	"slices"
	"strings"

	"github.com/coldcall/coldcall/internal/plan"
)

// UserFlags are the JVM flags that the user gave. They win over the rest of a plan.
type UserFlags []string

// Value returns what the flags give to a -XX flag, in the form of a plan.Setting.
func (u UserFlags) Value(name string) (value string, ok bool) {
	for _, flag := range slices.Backward(u) {
		rest, isXX := strings.CutPrefix(flag, "-XX:")
		switch {
		case !isXX:
		case rest == "+"+name:
			return "true", true
		case rest == "-"+name:
			return "false", true
		case strings.HasPrefix(rest, name+"="):
			return rest[len(name)+1:], true
		}
	}
	return "", false
}

func (u UserFlags) sets(name string) bool {
	_, ok := u.Value(name)
	return ok
}

// MayChooseCollector is also true of a file of flags, since two collectors keep a JVM from starting.
func (u UserFlags) MayChooseCollector() bool {
	return slices.ContainsFunc(u, func(flag string) bool {
		switch name := FlagName(flag); name {
		case "Flags", "VMOptionsFile", "AggressiveHeap":
			return true
		default:
			return strings.HasPrefix(flag, "@") || strings.HasPrefix(name, "Use") && strings.HasSuffix(name, "GC") && !strings.HasSuffix(name, "SystemGC")
		}
	})
}

func (u UserFlags) choosesRoots() bool {
	return u.sets("CompileOnly") || len(u.patterns("compileonly")) > 0
}

// patterns returns the method patterns of the compile commands of one kind.
func (u UserFlags) patterns(kind string) []string {
	var patterns []string
	for _, flag := range u {
		command, ok := strings.CutPrefix(flag, "-XX:CompileCommand=")
		words := strings.FieldsFunc(command, func(r rune) bool { return r == ',' || r == ' ' })
		if ok && len(words) > 1 && strings.EqualFold(words[0], kind) {
			patterns = append(patterns, words[1])
		}
	}
	return patterns
}

type inlineRule struct {
	pattern string
	force   bool
}

// inlineRules puts forcing first, as it wins in C2.
func (u UserFlags) inlineRules() []inlineRule {
	var rules []inlineRule
	for _, kind := range []string{"inline", "dontinline", "exclude"} {
		for _, pattern := range u.patterns(kind) {
			if !strings.ContainsAny(pattern, `"\`) {
				rules = append(rules, inlineRule{pattern, kind == "inline"})
			}
		}
	}
	return rules
}

// steers reports whether the user has forced or refused a callee.
func (u UserFlags) steers(callee Name) bool {
	return slices.ContainsFunc(u.inlineRules(), func(rule inlineRule) bool {
		pattern, _, _ := strings.Cut(rule.pattern, "(")
		class, method, ok := strings.Cut(pattern, "::")
		if !ok {
			class, method, _ = strings.Cut(pattern, ".")
		}
		return plan.Pattern(plan.MethodName(strings.ReplaceAll(class, "/", "."), method)).Matches(callee.String())
	})
}

// FlagName returns the name in a -XX option, or "" for another option.
func FlagName(option string) string {
	rest, ok := strings.CutPrefix(option, "-XX:")
	if !ok {
		return ""
	}
	name, _, _ := strings.Cut(strings.TrimLeft(rest, "+-"), "=")
	return name
}
