package javac

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strconv"

	"github.com/coldcall/coldcall/internal/target"
)

const spanFields = 6

// Spans parses any Java that the JDK knows, and returns its syntax nodes. Each
// lies within its parent. Only the variables of one declaration (int a, b)
// overlap otherwise: they share their start. A syntax error is bad input.
func (c *Compiler) Spans(ctx context.Context, source string) ([]target.Span, error) {
	reply, err := c.ask(ctx, "spans", target.Program{Source: source})
	if err != nil {
		return nil, err
	}
	offsets := byteOffsets(source)
	spans := make([]target.Span, 0, len(reply)/spanFields)
	for fields := range slices.Chunk(reply, spanFields) {
		start, startErr := strconv.Atoi(fields[2])
		end, endErr := strconv.Atoi(fields[3])
		parent, parentErr := strconv.Atoi(fields[4])
		if err := errors.Join(startErr, endErr, parentErr); err != nil {
			return nil, fmt.Errorf("read javac's spans: %w", err)
		}
		spans = append(spans, target.Span{
			Kind: fields[0], Role: target.SpanRole(fields[1]), Name: fields[5],
			Start: offsets.at(start), End: offsets.at(end), Parent: parent,
		})
	}
	return spans, nil
}
