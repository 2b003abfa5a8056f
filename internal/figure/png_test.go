package figure

import (
	"bytes"
	"image/color"
	"image/png"
	"testing"
)

func TestAPNGIsWhiteBehindTheFigure(t *testing.T) {
	read, err := png.Decode(bytes.NewReader(render(t, sample("f", ""), "png", Options{})))
	if err != nil {
		t.Fatal(err)
	}
	if got := read.At(0, 0); got != (color.RGBA{255, 255, 255, 255}) {
		t.Errorf("the corner is %v", got)
	}
}
