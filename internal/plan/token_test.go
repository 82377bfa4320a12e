package plan

import (
	"regexp"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"
	"pgregory.net/rapid"
)

func sampleToken() Token {
	return Token{Version: GeneratorVersion, Dialect: Java11, Seed: 12345, Mix: 0xbeef, Policy: Stress, PlanSeed: 3, Mutations: []Mutation{{2, 77}}}
}

func TestTokenRoundTrips(t *testing.T) {
	shellSafe := regexp.MustCompile(`^[a-z][a-z0-9-]*$`)
	mutation := rapid.Custom(func(t *rapid.T) Mutation {
		return Mutation{rapid.Uint8().Draw(t, "mutator"), rapid.Uint16().Draw(t, "seed")}
	})
	rapid.Check(t, func(t *rapid.T) {
		want := Token{
			Version:   GeneratorVersion,
			Dialect:   rapid.SampledFrom([]Dialect{Portable, Java8, Java11}).Draw(t, "dialect"),
			Seed:      rapid.Uint64().Draw(t, "seed"),
			Mix:       Mix(rapid.Uint64().Draw(t, "mix")),
			Policy:    rapid.SampledFrom(Policies()).Draw(t, "policy"),
			PlanSeed:  rapid.Uint64().Draw(t, "plan"),
			Mutations: rapid.SliceOfN(mutation, 0, MaxMutations).Draw(t, "mutations"),
		}
		text := want.String()
		if !shellSafe.MatchString(text) || !LooksLikeToken(text) {
			t.Fatalf("%q is not a plain word that looks like a token", text)
		}
		got, err := ParseToken(text)
		if err != nil {
			t.Fatal(err)
		}
		if diff := cmp.Diff(want, got, cmpopts.EquateEmpty()); diff != "" {
			t.Fatal(diff)
		}
	})
}

func TestParseTokenNamesTheCause(t *testing.T) {
	edited := func(edit func(*Token)) string {
		token := sampleToken()
		edit(&token)
		return token.String()
	}
	good := sampleToken().String()
	for _, c := range []struct{ text, cause string }{
		{"", "a token starts with cc2-"},
		{"findings/12", "a token starts with cc2-"},
		{"cc7-in-some-other-layout", "generator version 7"},
		{"cc2-0-5", "cut short"},
		{good[:len(good)-1], "checksum"},
		{strings.Replace(good, "-s-", "-c-", 1), "checksum"},
		{edited(func(t *Token) { t.Dialect = 9 }), "unknown dialect 9"},
		{edited(func(t *Token) { t.Policy = "" }), "unknown policy"},
		{edited(func(t *Token) { t.Mutations = make([]Mutation, MaxMutations+1) }), "over the limit of 8"},
	} {
		if _, err := ParseToken(c.text); err == nil || !strings.Contains(err.Error(), c.cause) {
			t.Errorf("ParseToken(%q) = %v, want an error with %q", c.text, err, c.cause)
		}
	}
}

func FuzzParseToken(f *testing.F) {
	f.Add(sampleToken().String())
	f.Add("cc2-------")
	f.Fuzz(func(t *testing.T, text string) {
		if token, err := ParseToken(text); err == nil && (token.String() != text || token.Validate() != nil) {
			t.Errorf("%q was accepted as %+v", text, token)
		}
	})
}
