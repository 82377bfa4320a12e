package javac

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strconv"

	"github.com/coldcall/coldcall/internal/model"
)

const spanFields = 6

// Spans parses any Java that the JDK knows, and returns its syntax nodes. Each
// lies within its parent. Only the variables of one declaration (int a, b)
// overlap otherwise: they share their start. A syntax error is bad input.
func (c *Compiler) Spans(ctx context.Context, source string) ([]model.Span, error) {
	reply, err := c.ask(ctx, "spans", model.Program{Source: source})
	if err != nil {
		return nil, err
	}
	offsets := byteOffsets(source)
	spans := make([]model.Span, 0, len(reply)/spanFields)
	for fields := range slices.Chunk(reply, spanFields) {
		start, startErr := strconv.Atoi(fields[2])
		end, endErr := strconv.Atoi(fields[3])
		parent, parentErr := strconv.Atoi(fields[4])
		if err := errors.Join(startErr, endErr, parentErr); err != nil {
			return nil, fmt.Errorf("read javac's spans: %w", err)
		}
		spans = append(spans, model.Span{
			Kind: fields[0], Role: model.SpanRole(fields[1]), Name: fields[5],
			Start: offsets.at(start), End: offsets.at(end), Parent: parent,
		})
	}
	return spans, nil
}
