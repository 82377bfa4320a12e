// Package mutate makes programs and plans from seeds, and mutants of both.
//
// A Token stands for one case. Program and Plan turn it into the case's two
// halves, and give the same result on any machine. A Generator adds calls of a JDK's library.
package mutate

import (
	"github.com/coldcall/coldcall/internal/badinput"
	"github.com/coldcall/coldcall/internal/gen"
	"github.com/coldcall/coldcall/internal/plan"
	"github.com/coldcall/coldcall/internal/target"
)

// Version is the generator's version. A token means the same case only within one version.
const Version = plan.GeneratorVersion

type (
	// Token regenerates a case with no other file.
	Token = plan.Token
	// Dialect bounds the Java that a program may use. Its zero value runs on every target.
	Dialect = plan.Dialect
	// Policy is "default", "cold" or "stress".
	Policy = plan.Policy
	// Space is what a target offers to plans.
	Space = plan.Space
)

// Features names the generator's features. Bit i of a token's Mix turns on feature i.
func Features() []string { return gen.Features() }

// NewToken returns the token of a seed's program and of its first plan. Raise
// PlanSeed for the program's other plans. Any other Mix may replace the drawn one.
func NewToken(seed uint64, dialect Dialect, policy Policy) Token {
	return Token{Version: Version, Dialect: dialect, Seed: seed, Mix: gen.DrawMix(seed, dialect), Policy: policy}
}

// ParseToken reads the text that Token.String returns.
func ParseToken(text string) (Token, error) {
	token, err := plan.ParseToken(text)
	if err != nil {
		return Token{}, &badinput.Error{Cause: err}
	}
	return token, nil
}

// Program returns the token's program, which does not depend on Policy or PlanSeed.
// A token with a Catalogue needs a Generator.
func Program(token Token) (target.Program, error) { return Generator{}.Program(token) }
