package javac

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/coldcall/coldcall/internal/hotspot/jdk"
	"github.com/coldcall/coldcall/internal/target"
)

// The fields of a span in a reply.
const (
	syntaxFields  = 7
	meaningFields = 6
)

// Spans parses any Java that the JDK knows, and returns its syntax nodes. Each
// lies within its parent. Only the variables of one declaration (int a, b)
// overlap otherwise: they share their start. A syntax error is bad input.
func (c *Compiler) Spans(ctx context.Context, source string) ([]target.Span, error) {
	reply, err := c.ask(ctx, "spans", target.Program{Source: source})
	if err != nil {
		return nil, err
	}
	return readSpans(source, reply, syntaxFields)
}

// Attribute implements target.Attributor.
func (c *Compiler) Attribute(ctx context.Context, program target.Program) ([]target.Span, error) {
	reply, err := c.ask(ctx, "attribute", program, slices.Concat(counted(c.options(program)), counted(program.Classpath))...)
	if err != nil {
		return nil, err
	}
	return readSpans(program.Source, reply, syntaxFields+meaningFields)
}

func readSpans(source string, reply jdk.Message, width int) ([]target.Span, error) {
	var failure error
	number := func(field string) int {
		n, err := strconv.Atoi(field)
		failure = errors.Join(failure, err)
		return n
	}
	offsets := byteOffsets(source)
	spans := make([]target.Span, 0, len(reply)/width)
	for f := range slices.Chunk(reply, width) {
		span := target.Span{
			Kind: f[0], Role: target.SpanRole(f[1]), Start: offsets.at(number(f[2])), End: offsets.at(number(f[3])),
			Parent: number(f[4]), Name: f[5], Slot: f[6],
		}
		if m := f[syntaxFields:]; len(m) > 0 {
			span.Meaning = &target.Meaning{
				Type: m[0], Symbol: m[1], Owner: m[2], Declaration: number(m[3]), Throws: strings.Fields(m[4]), Traits: target.Traits(number(m[5])),
			}
		}
		if failure != nil {
			return nil, fmt.Errorf("read javac's spans: %w", failure)
		}
		spans = append(spans, span)
	}
	return spans, nil
}
