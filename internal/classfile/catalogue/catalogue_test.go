package catalogue_test

import (
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/coldcall/coldcall/internal/classfile/catalogue"
	"github.com/coldcall/coldcall/internal/hotspot"
	"github.com/coldcall/coldcall/internal/testjdk"
)

func read(t *testing.T, release string) (*catalogue.Catalogue, map[string]catalogue.Member) {
	jdk, err := hotspot.Open(t.Context(), hotspot.Config{Spec: testjdk.Home(t, release)})
	if err != nil {
		t.Fatal(err)
	}
	defer jdk.Close()
	c, err := jdk.Catalogue()
	if err != nil {
		t.Fatal(err)
	}
	members := map[string]catalogue.Member{}
	for _, m := range c.Members {
		members[m.String()] = m
	}
	return c, members
}

func TestTheCatalogueFollowsTheJDK(t *testing.T) {
	old, oldMembers := read(t, "8.0.472")
	c, members := read(t, "25.0.2")
	for member, in8 := range map[string]bool{
		"Stream<Integer>.map(Function<Integer,Integer>)Stream<Integer>": true,
		"StringBuilder.setLength(int)void":                              true, // It is declared in a class that is not public.
		"Long.compress(long,long)long":                                  false,
		"MemorySegment.get(ValueLayout.OfInt,long)int":                  false,
		"Unsafe.getAndAddInt(Object,long,int)int":                       false,
		"VectorOperators.B2F()VectorOperators.Conversion<Byte,Float>":   false,
	} {
		_, has := members[member]
		if _, had := oldMembers[member]; !has || had != in8 {
			t.Errorf("%s: in 8 %t, in 25 %t", member, had, has)
		}
	}
	if intrinsics := strings.Join(members["String.indexOf(String)int"].Intrinsics, " "); !strings.Contains(intrinsics, "StringUTF16::indexOf") {
		t.Errorf("String.indexOf reaches %s", intrinsics)
	}
	if !slices.Contains(c.Supers["IntVector"], "Vector<Integer>") || c.Functions["UnaryOperator<Integer>"].Result != "Integer" || c.Digest() == old.Digest() {
		t.Errorf("supertypes %v, function %v, digests %d and %d", c.Supers["IntVector"], c.Functions["UnaryOperator<Integer>"], c.Digest(), old.Digest())
	}
	open := regexp.MustCompile(`(?i)random|parallel|^Set\.of|address|PREFERRED|<MemorySegment>|Unsafe\.\w+\(long|Path|File`)
	for member := range members {
		if open.MatchString(member) && !strings.HasPrefix(member, "Function") {
			t.Errorf("the catalogue has %s", member)
		}
	}
}
