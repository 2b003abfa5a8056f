package figure

import (
	"bytes"
	"image/color"
	"math"
	"sync"
	"time"

	"codeberg.org/go-pdf/fpdf"
	"golang.org/x/image/font/sfnt"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/vgpdf"
	"gonum.org/v1/plot/vg/vgsvg"
)

// A page is a finished scene and its size.
type page struct {
	*scene
	size xy
}

// By default fpdf writes the current time and orders its objects at random, so the
// same figure would give different bytes.
var stabilizePDF = sync.OnceFunc(func() {
	epoch := time.Unix(0, 0).UTC()
	fpdf.SetDefaultCreationDate(epoch)
	fpdf.SetDefaultModificationDate(epoch)
	fpdf.SetDefaultCatalogSort(true)
})

func (p page) pdf() ([]byte, error) {
	stabilizePDF()
	c := vgpdf.New(vg.Length(p.size.x), vg.Length(p.size.y))
	p.paint(straightAlpha{c}, false)
	var b bytes.Buffer
	_, err := c.WriteTo(&b)
	return b.Bytes(), err
}

// straightAlpha works around vgpdf, which reads a colour that is premultiplied by alpha
// as if it were not. That would turn translucent colours grey.
type straightAlpha struct{ vg.Canvas }

func (c straightAlpha) SetColor(clr color.Color) {
	c.Canvas.SetColor(color.RGBA(color.NRGBAModel.Convert(clr).(color.NRGBA)))
}

func (p page) svg() ([]byte, error) {
	c := vgsvg.New(vg.Length(p.size.x), vg.Length(p.size.y))
	p.paint(c, true)
	var b bytes.Buffer
	_, err := c.WriteTo(&b)
	// A label can't match this, since its quotation marks are escaped.
	const attribute = `style="font-family:`
	return bytes.ReplaceAll(b.Bytes(), []byte(attribute+"Liberation Sans"), []byte(attribute+p.families())), err
}

// paint draws the page. Without liveText, text is drawn as outlines: vgpdf
// corrupts text that is not ASCII and fails on bold.
func (p page) paint(c vg.Canvas, liveText bool) {
	p.paintShape(c, &shape{outlines: [][]xy{rectangle(xy{}, p.size)}, closed: true, color: white}, xy{})
	p.paintMarks(c, liveText)
}

func (p page) paintMarks(c vg.Canvas, liveText bool) {
	for _, m := range p.marks {
		if m.shape != nil {
			p.paintShape(c, m.shape, m.offset)
		} else {
			p.paintLabel(c, m.label, m.offset, liveText)
		}
	}
}

// point converts to the canvas's coordinates, where y grows upwards. It rounds, because
// the last bits differ between processors and must not reach the files.
func (p page) point(at, offset xy) vg.Point {
	round := func(v float64) vg.Length { return vg.Length(math.Round(v*100+1e-4) / 100) }
	return vg.Point{X: round(at.x + offset.x), Y: round(p.size.y - at.y - offset.y)}
}

func (p page) paintShape(c vg.Canvas, sh *shape, offset xy) {
	var path vg.Path
	for _, outline := range sh.outlines {
		path.Move(p.point(outline[0], offset))
		for _, at := range outline[1:] {
			path.Line(p.point(at, offset))
		}
		if sh.closed {
			path.Close()
		}
	}
	for _, dot := range sh.dots {
		// Four Bézier curves, because vgpdf paints an arc apart from its path.
		const k = 0.5523
		at := func(x, y float64) vg.Point { return p.point(xy{dot.x + x*sh.radius, dot.y + y*sh.radius}, offset) }
		path.Move(at(1, 0))
		path.CubeTo(at(1, k), at(k, 1), at(0, 1))
		path.CubeTo(at(-k, 1), at(-1, k), at(-1, 0))
		path.CubeTo(at(-1, -k), at(-k, -1), at(0, -1))
		path.CubeTo(at(k, -1), at(1, -k), at(1, 0))
		path.Close()
	}
	if len(path) == 0 {
		return
	}
	c.SetColor(sh.color)
	if sh.width == 0 {
		c.Fill(path)
		return
	}
	var dash []vg.Length
	for _, length := range sh.dash {
		if length > 0 {
			dash = append(dash, vg.Length(length))
		}
	}
	c.SetLineWidth(vg.Length(sh.width))
	c.SetLineDash(dash, 0)
	c.Stroke(path)
}

func (p page) paintLabel(c vg.Canvas, l *label, offset xy, liveText bool) {
	ascent := 0.95 * l.size
	origin := p.point(xy{l.min.x, l.min.y + ascent}, offset)
	c.SetColor(l.color)
	if l.upright {
		c.Push()
		defer c.Pop()
		c.Translate(p.point(xy{l.min.x + ascent, l.max.y}, offset))
		c.Rotate(math.Pi / 2)
		origin = vg.Point{}
	}
	if liveText {
		c.FillString(builtinFace(l.bold, l.size), origin, l.text)
	} else if path := p.outline(l, origin); len(path) > 0 {
		c.Fill(path)
	}
}

func (p page) outline(l *label, pen vg.Point) vg.Path {
	var path vg.Path
	scale := vg.Length(l.size) / vg.Length(glyphUnits)
	for _, r := range l.text {
		g := p.glyph(r, l.bold)
		var last vg.Point
		for _, segment := range g.outline {
			var at [3]vg.Point
			for i, arg := range segment.Args {
				at[i] = pen.Add(vg.Point{X: vg.Length(arg.X), Y: vg.Length(-arg.Y)}.Scale(scale))
			}
			switch segment.Op {
			case sfnt.SegmentOpMoveTo:
				path.Move(at[0])
			case sfnt.SegmentOpLineTo:
				path.Line(at[0])
			case sfnt.SegmentOpQuadTo:
				// PDF has no quadratic curve, and vgpdf's replacement has another shape.
				control := at[0].Scale(2.0 / 3)
				path.CubeTo(last.Scale(1.0/3).Add(control), at[1].Scale(1.0/3).Add(control), at[1])
			case sfnt.SegmentOpCubeTo:
				path.CubeTo(at[0], at[1], at[2])
			}
			last = path[len(path)-1].Pos
		}
		pen.X += vg.Length(g.advance * l.size)
	}
	return path
}
