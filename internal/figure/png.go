package figure

import (
	"bytes"
	"compress/zlib"
	"encoding/binary"
	"hash/crc32"
	"image"
	"math"

	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/vgimg"
)

const dotsPerInch = 300

func (p page) png() ([]byte, error) {
	c := vgimg.NewWith(vgimg.UseWH(vg.Length(p.size.x), vg.Length(p.size.y)), vgimg.UseDPI(dotsPerInch))
	p.paintMarks(c, false) // the canvas is white already
	return encodePNG(c.Image().(*image.RGBA))
}

// encodePNG writes an opaque picture. Package image/png can't record the resolution, without
// which a word processor or a journal's checker reads the picture as 72 or 96 dpi. It also tries
// five filters on each row, which takes longer than all the rest of making a figure.
func encodePNG(picture *image.RGBA) ([]byte, error) {
	pixels, err := compressRows(picture)
	if err != nil {
		return nil, err
	}
	const depth, trueColor, perMetre = 8, 2, 1
	file := []byte("\x89PNG\r\n\x1a\n")
	file = appendChunk(file, "IHDR", append(twoNumbers(picture.Rect.Dx(), picture.Rect.Dy()), depth, trueColor, 0, 0, 0))
	dots := int(math.Round(dotsPerInch / 0.0254))
	file = appendChunk(file, "pHYs", append(twoNumbers(dots, dots), perMetre))
	return appendChunk(appendChunk(file, "IDAT", pixels), "IEND", nil), nil
}

// compressRows stores each row as its difference from the row above, which in a chart is mostly zero.
func compressRows(picture *image.RGBA) ([]byte, error) {
	var compressed bytes.Buffer
	w, err := zlib.NewWriterLevel(&compressed, zlib.BestSpeed)
	if err != nil {
		return nil, err
	}
	const filterUp = 2
	width := picture.Rect.Dx()
	above, line := make([]byte, 4*width), make([]byte, 1+3*width)
	for y := range picture.Rect.Dy() {
		row := picture.Pix[y*picture.Stride:][:4*width]
		clear(line)
		line[0] = filterUp
		for x := range width {
			if here, up := [3]byte(row[4*x:]), [3]byte(above[4*x:]); here != up {
				line[1+3*x], line[2+3*x], line[3+3*x] = here[0]-up[0], here[1]-up[1], here[2]-up[2]
			}
		}
		if _, err := w.Write(line); err != nil {
			return nil, err
		}
		above = row
	}
	err = w.Close()
	return compressed.Bytes(), err
}

func twoNumbers(a, b int) []byte {
	return binary.BigEndian.AppendUint32(binary.BigEndian.AppendUint32(nil, uint32(a)), uint32(b))
}

func appendChunk(file []byte, kind string, content []byte) []byte {
	file = binary.BigEndian.AppendUint32(file, uint32(len(content)))
	start := len(file)
	file = append(append(file, kind...), content...)
	return binary.BigEndian.AppendUint32(file, crc32.ChecksumIEEE(file[start:]))
}
