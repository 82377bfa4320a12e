package classpath

import (
	"bytes"
	"compress/zlib"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"maps"
	"slices"
)

const (
	imageMagic     = 0xcafedada
	imageMajor     = 1
	maxImageIndex  = 256 << 20
	imageSlotSize  = 4
	packedHeadSize = 29
)

// The attributes of a resource in the image's index.
const (
	attributeEnd = iota
	attributeModule
	attributeFolder
	attributeBase
	attributeExtension
	attributeOffset
	attributePackedSize
	attributeSize
	attributeCount
)

var errBadImage = errors.New("it is damaged, or of a newer format")

type imageHeader struct {
	Magic, Version, Flags, Resources, Slots, LocationsSize, StringsSize uint32
}

// image is the class files of some modules in a JDK's lib/modules, from 9 on.
type image struct {
	file    io.ReaderAt
	classes map[string]resource
}

type resource struct {
	offset, size int64
	packed       bool
}

// readImage returns all of an image's classes, and those of each module.
func readImage(file io.ReaderAt) (all *image, modules map[string]*image, err error) {
	var h imageHeader
	reader := io.NewSectionReader(file, 0, maxImageIndex)
	if binary.Read(reader, binary.NativeEndian, &h) != nil || h.Magic != imageMagic || h.Version>>16 != imageMajor {
		return nil, nil, errBadImage
	}
	// The index is a hash table's two arrays, the attributes that the second points to, and their strings.
	table := int64(h.Slots) * imageSlotSize
	size := 2*table + int64(h.LocationsSize) + int64(h.StringsSize)
	index, err := io.ReadAll(io.LimitReader(reader, size))
	if err != nil || int64(len(index)) != size {
		return nil, nil, errBadImage
	}
	locations, texts := index[2*table:][:h.LocationsSize], index[size-int64(h.StringsSize):]
	text := func(at uint64) string {
		found, _, _ := bytes.Cut(texts[min(at, uint64(len(texts))):], []byte{0})
		return string(found)
	}
	all, modules = &image{file, map[string]resource{}}, map[string]*image{}
	for slot := range slices.Chunk(index[table:2*table], imageSlotSize) {
		a := readAttributes(locations[min(binary.NativeEndian.Uint32(slot), h.LocationsSize):])
		module, name := text(a[attributeModule]), text(a[attributeBase])+"."+text(a[attributeExtension])
		// These two hold the folders that a file system shows.
		if text(a[attributeExtension]) != "class" || module == "modules" || module == "packages" {
			continue
		}
		if folder := text(a[attributeFolder]); folder != "" {
			name = folder + "/" + name
		}
		r := resource{offset: int64(binary.Size(h)) + size + int64(a[attributeOffset]), size: int64(a[attributeSize])}
		if a[attributePackedSize] > 0 {
			r.size, r.packed = int64(a[attributePackedSize]), true
		}
		if modules[module] == nil {
			modules[module] = &image{file, map[string]resource{}}
		}
		all.classes[name], modules[module].classes[name] = r, r
	}
	return all, modules, nil
}

// readAttributes reads bytes that each hold a kind and a length, and are followed by a big-endian value.
func readAttributes(data []byte) (values [attributeCount]uint64) {
	for len(data) > 0 && data[0]>>3 != attributeEnd {
		kind, end := data[0]>>3, min(2+int(data[0]&7), len(data))
		for _, b := range data[1:end] {
			if kind < attributeCount {
				values[kind] = values[kind]<<8 | uint64(b)
			}
		}
		data = data[end:]
	}
	return values
}

func (i *image) files() ([]string, error) { return slices.Sorted(maps.Keys(i.classes)), nil }

func (i *image) read(file string) ([]byte, error) {
	r, found := i.classes[file]
	switch {
	case !found:
		return nil, fs.ErrNotExist
	case r.offset < 0 || r.size < 0:
		return nil, errBadImage
	case !r.packed:
		return readBounded(io.NewSectionReader(i.file, r.offset, r.size))
	}
	unpacker, err := zlib.NewReader(io.NewSectionReader(i.file, r.offset+packedHeadSize, r.size-packedHeadSize))
	if err != nil {
		return nil, fmt.Errorf("the JDK's image is compressed with other than zip: %w", err)
	}
	defer unpacker.Close()
	return readBounded(unpacker)
}
