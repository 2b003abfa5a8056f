package figure

import (
	"bytes"
	"encoding/binary"
	"hash/crc32"
	"image/png"
	"math"
	"slices"

	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/vgimg"
)

const dotsPerInch = 300

func (p page) png() ([]byte, error) {
	c := vgimg.NewWith(vgimg.UseWH(vg.Length(p.size.x), vg.Length(p.size.y)), vgimg.UseDPI(dotsPerInch))
	p.paintMarks(c, false) // the canvas is white already
	var b bytes.Buffer
	encoder := png.Encoder{CompressionLevel: png.BestSpeed}
	if err := encoder.Encode(&b, c.Image()); err != nil {
		return nil, err
	}
	return withResolution(b.Bytes()), nil
}

// withResolution adds the pHYs chunk, without which a word processor or a
// journal's checker reads the image as 72 or 96 dpi.
func withResolution(image []byte) []byte {
	const headerEnd = 8 + 25 // the signature and the IHDR chunk
	perMetre := uint32(math.Round(dotsPerInch / 0.0254))
	chunk := []byte("\x00\x00\x00\x09pHYs")
	chunk = binary.BigEndian.AppendUint32(chunk, perMetre)
	chunk = binary.BigEndian.AppendUint32(chunk, perMetre)
	chunk = append(chunk, 1) // the unit is the metre
	chunk = binary.BigEndian.AppendUint32(chunk, crc32.ChecksumIEEE(chunk[4:]))
	return slices.Insert(image, headerEnd, chunk...)
}
