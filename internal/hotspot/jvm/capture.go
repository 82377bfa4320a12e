package jvm

import (
	"os"
)

// capture takes one of a JVM's output streams. It is a file, and no pipe, so that
// all that was printed before the worker's answer is there when the answer is.
type capture struct {
	file *os.File
	// taken is the offset up to which take has read.
	taken int64
}

func newCapture(path string) (*capture, error) {
	file, err := os.OpenFile(path, os.O_RDWR|os.O_CREATE|os.O_EXCL|os.O_APPEND, 0o600)
	if err != nil {
		return nil, err
	}
	return &capture{file: file}, nil
}

func (c *capture) size() int64 {
	info, err := c.file.Stat()
	if err != nil {
		return 0
	}
	return info.Size()
}

// take returns up to limit bytes of what is new since its last call.
func (c *capture) take(limit int64) string {
	data := make([]byte, max(0, min(c.size()-c.taken, limit)))
	n, _ := c.file.ReadAt(data, c.taken) // A short read is all that there is.
	c.taken += int64(n)
	return string(data[:n])
}

func (c *capture) clear() error {
	c.taken = 0
	return c.file.Truncate(0)
}

func (c *capture) close() {
	if c != nil {
		c.file.Close()
	}
}
