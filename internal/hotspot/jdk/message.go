package jdk

import (
	"encoding/binary"
	"errors"
	"fmt"
	"io"
)

const (
	maxFrame   = 256 << 20
	lengthSize = 4
)

// Message is a list of fields, each of any bytes. Numbers go in decimal. On
// the wire a message and each of its fields follow their big-endian length.
type Message []string

func (m Message) frame() ([]byte, error) {
	size := 0
	for _, field := range m {
		size += lengthSize + len(field)
	}
	if size > maxFrame {
		return nil, fmt.Errorf("a message of %d bytes is over the limit of %d", size, maxFrame)
	}
	frame := binary.BigEndian.AppendUint32(make([]byte, 0, lengthSize+size), uint32(size))
	for _, field := range m {
		frame = append(binary.BigEndian.AppendUint32(frame, uint32(len(field))), field...)
	}
	return frame, nil
}

func readMessage(r io.Reader) (Message, error) {
	var header [lengthSize]byte
	if _, err := io.ReadFull(r, header[:]); err != nil {
		return nil, err
	}
	size := binary.BigEndian.Uint32(header[:])
	if size > maxFrame {
		return nil, fmt.Errorf("a message of %d bytes is over the limit of %d", size, maxFrame)
	}
	body := make([]byte, size)
	if _, err := io.ReadFull(r, body); err != nil {
		return nil, err
	}
	message := Message{}
	for len(body) > 0 {
		if len(body) < lengthSize || int64(binary.BigEndian.Uint32(body)) > int64(len(body)-lengthSize) {
			return nil, errors.New("a field runs past the end of its message")
		}
		end := lengthSize + int(binary.BigEndian.Uint32(body))
		message, body = append(message, string(body[lengthSize:end])), body[end:]
	}
	return message, nil
}
