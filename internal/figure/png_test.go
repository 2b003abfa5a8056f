package figure

import (
	"bytes"
	"image"
	"image/color"
	"image/png"
	"math/rand/v2"
	"testing"
)

func TestEveryPixelOfAPNGIsReadBack(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	// With so few levels, many pixels equal the one above in some channels or in all.
	level := func() uint8 { return []uint8{0, 90, 255}[random.IntN(3)] }
	picture := image.NewRGBA(image.Rect(0, 0, 37, 23))
	for i := range 37 * 23 {
		picture.SetRGBA(i%37, i/37, color.RGBA{level(), level(), level(), 255})
	}
	content, err := encodePNG(picture)
	if err != nil {
		t.Fatal(err)
	}
	read, err := png.Decode(bytes.NewReader(content))
	if got, ok := read.(*image.RGBA); !ok || got.Rect != picture.Rect || !bytes.Equal(got.Pix, picture.Pix) {
		t.Errorf("another picture was read: %v", err)
	}
}

func TestAPNGIsWhiteBehindTheFigure(t *testing.T) {
	read, err := png.Decode(bytes.NewReader(render(t, sample("f", ""), "png", Options{})))
	if err != nil {
		t.Fatal(err)
	}
	if got := read.At(0, 0); got != (color.RGBA{255, 255, 255, 255}) {
		t.Errorf("the corner is %v", got)
	}
}
