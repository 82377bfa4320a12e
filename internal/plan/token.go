package plan

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
)

const (
	// GeneratorVersion rises whenever a token would come to mean another case.
	GeneratorVersion = 2
	// MaxMutations caps a token's chain of mutations.
	MaxMutations = 8

	tokenPrefix    = "cc"
	tokenSeparator = "-"
	catalogueMark  = "x"
	tokenRadix     = 36
	maxTokenLength = 200
	// fixedFields are the version, dialect, seed, mix, policy and plan seed.
	fixedFields = 6
	// checksumRange gives a checksum of up to four digits.
	checksumRange = tokenRadix * tokenRadix * tokenRadix * tokenRadix
)

// Mix is a set of the generator's features, one bit each.
type Mix uint64

// Mutation is one step from a case to its mutant.
type Mutation struct {
	// Mutator indexes the generator version's list of mutators.
	Mutator uint8
	Seed    uint16
}

// Token regenerates a case with no other file.
type Token struct {
	Version int
	Dialect Dialect
	// Catalogue is the digest of the JDK's library that the program draws its calls from, or 0.
	Catalogue uint32
	// Seed and Mix make the program.
	Seed   uint64
	Mix    Mix
	Policy Policy
	// PlanSeed picks one of the program's plans.
	PlanSeed  uint64
	Mutations []Mutation
}

// String returns lower-case letters, digits and hyphens, ending in a checksum.
func (t Token) String() string {
	dialect := strconv.Itoa(int(t.Dialect))
	if t.Catalogue != 0 {
		dialect += catalogueMark + strconv.FormatUint(uint64(t.Catalogue), tokenRadix)
	}
	fields := []string{
		tokenPrefix + strconv.Itoa(t.Version),
		dialect,
		strconv.FormatUint(t.Seed, tokenRadix),
		strconv.FormatUint(uint64(t.Mix), tokenRadix),
		initial(t.Policy),
		strconv.FormatUint(t.PlanSeed, tokenRadix),
	}
	for _, m := range t.Mutations {
		fields = append(fields, strconv.FormatUint(uint64(m.Mutator)<<16|uint64(m.Seed), tokenRadix))
	}
	body := strings.Join(fields, tokenSeparator)
	return body + tokenSeparator + checksum(body)
}

// Validate returns an error if this version of the generator cannot have made t.
func (t Token) Validate() error {
	switch {
	case t.Version != GeneratorVersion:
		return versionError(t.Version)
	case !slices.Contains([]Dialect{Portable, Java8, Java11, Java17, Java21}, t.Dialect):
		return fmt.Errorf("unknown dialect %d", t.Dialect)
	case len(t.Mutations) > MaxMutations:
		return fmt.Errorf("%d mutations, over the limit of %d", len(t.Mutations), MaxMutations)
	}
	_, err := ParsePolicy(string(t.Policy))
	return err
}

// LooksLikeToken reports whether text starts as a token of any version does.
func LooksLikeToken(text string) bool {
	_, ok := tokenVersion(text)
	return ok
}

// ParseToken is the inverse of Token.String.
func ParseToken(text string) (Token, error) {
	t, err := parseToken(text)
	if err != nil {
		return Token{}, fmt.Errorf("seed token %.*q: %w", maxTokenLength, text, err)
	}
	return t, nil
}

func parseToken(text string) (Token, error) {
	version, ok := tokenVersion(text)
	if !ok {
		return Token{}, fmt.Errorf("a token starts with %s%d%s", tokenPrefix, GeneratorVersion, tokenSeparator)
	}
	if version != GeneratorVersion {
		return Token{}, versionError(version)
	}
	fields := strings.Split(text, tokenSeparator)
	if len(fields) <= fixedFields {
		return Token{}, errors.New("it is cut short")
	}
	t := decodeFields(fields[:len(fields)-1])
	// Printing it again checks the checksum, and that each field was well formed.
	if t.String() != text {
		return Token{}, errors.New("its checksum does not match: it was mistyped or cut short")
	}
	return t, t.Validate()
}

// decodeFields reads a malformed field as zero.
func decodeFields(fields []string) Token {
	number := func(field string) uint64 {
		n, _ := strconv.ParseUint(field, tokenRadix, 64)
		return n
	}
	release, catalogue, _ := strings.Cut(fields[1], catalogueMark)
	dialect, _ := strconv.ParseUint(release, 10, 8)
	t := Token{
		Version:   GeneratorVersion,
		Dialect:   Dialect(dialect),
		Catalogue: uint32(number(catalogue)),
		Seed:      number(fields[2]),
		Mix:       Mix(number(fields[3])),
		PlanSeed:  number(fields[5]),
	}
	for _, policy := range Policies() {
		if initial(policy) == fields[4] {
			t.Policy = policy
		}
	}
	for _, field := range fields[fixedFields:] {
		n := number(field)
		t.Mutations = append(t.Mutations, Mutation{Mutator: uint8(n >> 16), Seed: uint16(n)})
	}
	return t
}

func tokenVersion(text string) (version int, ok bool) {
	head, _, found := strings.Cut(text, tokenSeparator)
	digits, prefixed := strings.CutPrefix(head, tokenPrefix)
	n, err := strconv.ParseUint(digits, 10, 16)
	return int(n), found && prefixed && err == nil
}

func versionError(version int) error {
	return fmt.Errorf("it is from generator version %d, and this coldcall has version %d: "+
		"replay the finding from its folder, or use the coldcall that printed the token", version, GeneratorVersion)
}

func initial(p Policy) string { return fmt.Sprintf("%.1s", string(p)) }

func checksum(body string) string {
	return strconv.FormatUint(Hash(0, "token", body)%checksumRange, tokenRadix)
}
