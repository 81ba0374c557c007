package record

import (
	"bytes"
	"encoding/binary"
	"errors"
	"io/fs"
	"math/bits"
	"os"
	"slices"
)

// pages reads the rows of a database's tables from the bytes of its files
// (sqlite.org/fileformat.html). SQLite stops at the first broken page, and
// reads nothing without a header. Nothing here is trusted: the hashes decide.
type pages struct {
	files  []*os.File
	size   int
	all    []page          // every version of every page, the most credible first
	latest map[uint32]page // by number
}

type page struct {
	file   *os.File
	offset int64
	number uint32
}

const (
	usualPageSize = 4096
	fileHeader    = 100
	logHeader     = 32
	frameHeader   = 24
	tableLeaf     = 0x0d
)

func openPages(path string) (*pages, error) {
	p := &pages{size: usualPageSize, latest: map[uint32]page{}}
	db, size, err := p.open(path)
	if err != nil {
		return nil, err
	}
	header := readAt(db, 0, fileHeader)
	stated := int(binary.BigEndian.Uint16(header[16:]))
	if bytes.HasPrefix(header, []byte("SQLite format 3\x00")) && stated >= 512 && bits.OnesCount(uint(stated)) == 1 {
		p.size = stated
	}
	log, logSize, err := p.open(path + "-wal")
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		p.close()
		return nil, err
	}
	sound, doubtful := p.frames(log, logSize)
	slices.Reverse(sound)
	slices.Reverse(doubtful)
	p.all = sound
	for offset := int64(0); offset < size; offset += int64(p.size) {
		p.all = append(p.all, page{db, offset, uint32(offset/int64(p.size)) + 1})
	}
	p.all = append(p.all, doubtful...)
	for _, version := range slices.Backward(p.all) {
		p.latest[version.number] = version
	}
	return p, nil
}

func (p *pages) open(path string) (*os.File, int64, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, 0, err
	}
	info, err := file.Stat()
	if err != nil {
		return nil, 0, errors.Join(err, file.Close())
	}
	p.files = append(p.files, file)
	return file, info.Size(), nil
}

func (p *pages) close() {
	for _, file := range p.files {
		_ = file.Close() // it was only read
	}
}

// readAt gives zeros for what lies past the end of a file.
func readAt(file *os.File, offset int64, n int) []byte {
	data := make([]byte, n)
	_, _ = file.ReadAt(data, offset)
	return data
}

// frames lists the pages of the log's commits: those that SQLite would use, and those past a bad checksum.
func (p *pages) frames(log *os.File, size int64) (sound, doubtful []page) {
	if size < logHeader {
		return nil, nil
	}
	header := readAt(log, 0, logHeader)
	var order binary.ByteOrder = binary.LittleEndian
	if header[3]&1 == 1 {
		order = binary.BigEndian
	}
	a, b, whole := binary.BigEndian.Uint32(header[24:]), binary.BigEndian.Uint32(header[28:]), true
	var pending []page
	for offset := int64(logHeader); offset+int64(frameHeader+p.size) <= size; offset += int64(frameHeader + p.size) {
		frame := readAt(log, offset, frameHeader+p.size)
		for words := range slices.Chunk(slices.Concat(frame[:8], frame[frameHeader:]), 8) {
			a += order.Uint32(words) + b
			b += order.Uint32(words[4:]) + a
		}
		whole = whole && a == binary.BigEndian.Uint32(frame[16:]) && b == binary.BigEndian.Uint32(frame[20:])
		pending = append(pending, page{log, offset + frameHeader, binary.BigEndian.Uint32(frame)})
		switch commits := binary.BigEndian.Uint32(frame[4:]) != 0; {
		case commits && whole:
			sound, pending = append(sound, pending...), nil
		case commits:
			doubtful, pending = append(doubtful, pending...), nil
		}
	}
	return sound, doubtful
}

// cell is where a row starts.
type cell struct {
	page   int32 // in pages.all
	offset uint16
}

// tableRow has a row's values as nil, int64, string or []byte.
type tableRow struct {
	id     int64
	values []any
}

// each visits whatever reads as a row of any table.
func (p *pages) each(visit func(cell, tableRow)) {
	for i, version := range p.all {
		data := readAt(version.file, version.offset, p.size)
		if data[0] != tableLeaf { // the first page fails this too, and holds only the schema
			continue
		}
		count := min(int(binary.BigEndian.Uint16(data[3:])), (p.size-8)/2)
		for pointer := range slices.Chunk(data[8:8+2*count], 2) {
			at := cell{int32(i), binary.BigEndian.Uint16(pointer)}
			visit(at, p.parse(data, at))
		}
	}
}

func (p *pages) row(at cell) tableRow {
	return p.parse(readAt(p.all[at.page].file, p.all[at.page].offset, p.size), at)
}

func (p *pages) parse(data []byte, at cell) tableRow {
	length, rest := varint(data[min(int(at.offset), len(data)):])
	id, rest := varint(rest)
	if length < 0 || length > 2*maxBody {
		return tableRow{}
	}
	size := int(length)
	local := size
	if most, least := p.size-35, (p.size-12)*32/255-23; size > most {
		if local = least + (size-least)%(p.size-4); local > most {
			local = least
		}
	}
	if local > len(rest) || local < size && local+4 > len(rest) {
		return tableRow{}
	}
	payload := rest[:local:local]
	for next := rest[local:]; len(payload) < size; {
		more, found := p.latest[binary.BigEndian.Uint32(next)]
		if !found {
			break
		}
		next = readAt(more.file, more.offset, p.size)
		payload = append(payload, next[4:min(len(next), 4+size-len(payload))]...)
	}
	return tableRow{id, values(payload)}
}

// values splits a row. A text or blob that runs past the end is given as far as it goes.
func values(payload []byte) (all []any) {
	end, types := varint(payload)
	start := int64(len(payload) - len(types))
	if end < start || end > int64(len(payload)) {
		return nil
	}
	for types, rest := payload[start:end], payload[end:]; len(types) > 0; {
		var serial int64
		serial, types = varint(types)
		var size int64
		if serial >= 12 {
			size = (serial - 12) / 2
		} else if serial > 0 && serial < 8 {
			size = [...]int64{0, 1, 2, 3, 4, 6, 8, 8}[serial]
		}
		data := rest[:min(size, int64(len(rest)))]
		switch rest = rest[len(data):]; {
		case serial >= 12 && serial%2 == 1:
			all = append(all, string(data))
		case serial >= 12:
			all = append(all, data)
		case serial == 8 || serial == 9:
			all = append(all, serial-8)
		case size > 0:
			var n int64 // the record has no negative numbers
			for _, b := range data {
				n = n<<8 | int64(b)
			}
			all = append(all, n)
		default:
			all = append(all, nil)
		}
	}
	return all
}

func varint(data []byte) (n int64, rest []byte) {
	for i, b := range data {
		if i == 8 {
			return n<<8 | int64(b), data[9:]
		}
		if n = n<<7 | int64(b&0x7f); b < 0x80 {
			return n, data[i+1:]
		}
	}
	return -1, nil
}

// valueAt is a row's value, or the zero value if it has another type.
func valueAt[T any](row tableRow, i int) (value T) {
	if i < len(row.values) {
		value, _ = row.values[i].(T)
	}
	return value
}
