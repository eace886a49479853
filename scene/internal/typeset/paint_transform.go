package typeset

import (
	"math"

	"github.com/go-text/typesetting/font/opentype/tables"
)

// transformOf returns the paint that another transforms, and how; or nil if it is no transform.
// Those that vary are taken as they are in the font's default instance.
func transformOf(paint tables.PaintTable) (tables.PaintTable, affine) {
	switch p := paint.(type) {
	case tables.PaintTransform:
		t := p.Transform
		return p.Paint, matrix(t.Xx, t.Yx, t.Xy, t.Yy, t.Dx, t.Dy)
	case tables.PaintVarTransform:
		t := p.Transform
		return p.Paint, matrix(t.Xx, t.Yx, t.Xy, t.Yy, t.Dx, t.Dy)
	case tables.PaintTranslate:
		return p.Paint, translation(float64(p.Dx), float64(p.Dy))
	case tables.PaintVarTranslate:
		return p.Paint, translation(float64(p.Dx), float64(p.Dy))
	case tables.PaintScale:
		return p.Paint, scaling(p.ScaleX, p.ScaleY)
	case tables.PaintVarScale:
		return p.Paint, scaling(p.ScaleX, p.ScaleY)
	case tables.PaintScaleAroundCenter:
		return p.Paint, scaling(p.ScaleX, p.ScaleY).about(p.CenterX, p.CenterY)
	case tables.PaintVarScaleAroundCenter:
		return p.Paint, scaling(p.ScaleX, p.ScaleY).about(p.CenterX, p.CenterY)
	case tables.PaintScaleUniform:
		return p.Paint, scaling(p.Scale, p.Scale)
	case tables.PaintVarScaleUniform:
		return p.Paint, scaling(p.Scale, p.Scale)
	case tables.PaintScaleUniformAroundCenter:
		return p.Paint, scaling(p.Scale, p.Scale).about(p.CenterX, p.CenterY)
	case tables.PaintVarScaleUniformAroundCenter:
		return p.Paint, scaling(p.Scale, p.Scale).about(p.CenterX, p.CenterY)
	case tables.PaintRotate:
		return p.Paint, rotation(p.Angle)
	case tables.PaintVarRotate:
		return p.Paint, rotation(p.Angle)
	case tables.PaintRotateAroundCenter:
		return p.Paint, rotation(p.Angle).about(p.CenterX, p.CenterY)
	case tables.PaintVarRotateAroundCenter:
		return p.Paint, rotation(p.Angle).about(p.CenterX, p.CenterY)
	case tables.PaintSkew:
		return p.Paint, skew(p.XSkewAngle, p.YSkewAngle)
	case tables.PaintVarSkew:
		return p.Paint, skew(p.XSkewAngle, p.YSkewAngle)
	case tables.PaintSkewAroundCenter:
		return p.Paint, skew(p.XSkewAngle, p.YSkewAngle).about(p.CenterX, p.CenterY)
	case tables.PaintVarSkewAroundCenter:
		return p.Paint, skew(p.XSkewAngle, p.YSkewAngle).about(p.CenterX, p.CenterY)
	}
	return nil, affine{}
}

func matrix(xx, yx, xy, yy, dx, dy float32) affine {
	return affine{xx: float64(xx), yx: float64(yx), xy: float64(xy), yy: float64(yy), dx: float64(dx), dy: float64(dy)}
}

func scaling(x, y tables.Fixed214) affine { return affine{xx: fromFixed(x), yy: fromFixed(y)} }

// radians takes an angle in half turns, anticlockwise.
func radians(angle tables.Fixed214) float64 { return fromFixed(angle) * math.Pi }

func rotation(angle tables.Fixed214) affine {
	sin, cos := math.Sincos(radians(angle))
	return affine{xx: cos, yx: sin, xy: -sin, yy: cos}
}

func skew(x, y tables.Fixed214) affine {
	return affine{xx: 1, yx: math.Tan(radians(y)), xy: -math.Tan(radians(x)), yy: 1}
}

// about returns the same with another point as the one that stays.
func (m affine) about(x, y int16) affine {
	return translation(float64(x), float64(y)).after(m).after(translation(-float64(x), -float64(y)))
}
