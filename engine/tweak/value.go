package tweak

import (
	"fmt"
	"math"
	"reflect"
	"strconv"

	"github.com/takt-engine/takt/scene"
)

// A value is that of a variable of any kind: the bits of a float64, an int64 or a uint64, 1 for true, or 0xRRGGBBAA.
type value uint64

func ofFloat(f float64) value { return value(math.Float64bits(f)) }

func (v value) float() float64 { return math.Float64frombits(uint64(v)) }

func ofColor(c scene.Color) value {
	return value(c.R)<<24 | value(c.G)<<16 | value(c.B)<<8 | value(c.A)
}

func (v value) color() scene.Color {
	return scene.Color{R: uint8(v >> 24), G: uint8(v >> 16), B: uint8(v >> 8), A: uint8(v)}
}

// channelNames is in the order of a colour's bytes, from the highest.
var channelNames = [...]string{"red", "green", "blue", "alpha"}

func channelShift(channel int) int { return 8 * (len(channelNames) - 1 - channel) }

func (v value) channel(channel int) value { return v >> channelShift(channel) & 0xff }

func (v value) withChannel(channel int, to value) value {
	shift := channelShift(channel)
	return v&^(0xff<<shift) | to<<shift
}

func read(variable reflect.Value) value {
	switch {
	case variable.CanFloat():
		return ofFloat(variable.Float())
	case variable.CanInt():
		return value(variable.Int())
	case variable.CanUint():
		return value(variable.Uint())
	case variable.Kind() == reflect.Struct:
		return ofColor(*colorIn(variable))
	case variable.Bool():
		return 1
	}
	return 0
}

func write(variable reflect.Value, v value) {
	switch {
	case variable.CanFloat():
		variable.SetFloat(v.float())
	case variable.CanInt():
		variable.SetInt(int64(v))
	case variable.CanUint():
		variable.SetUint(uint64(v))
	case variable.Kind() == reflect.Struct:
		*colorIn(variable) = v.color()
	default:
		variable.SetBool(v != 0)
	}
}

func colorIn(variable reflect.Value) *scene.Color {
	return (*scene.Color)(variable.Addr().UnsafePointer())
}

// A kind is a variable's underlying type. It says what a value's bits mean.
type kind struct {
	form form
	name string // as a recording has it
	bits int    // of a number
}

type form uint8

const (
	floating form = iota
	signed
	unsigned
	boolean
	color
)

func kindOf(variable reflect.Value) kind {
	name := variable.Kind().String()
	switch {
	case variable.CanFloat():
		return kind{form: floating, name: name, bits: variable.Type().Bits()}
	case variable.CanInt():
		return kind{form: signed, name: name, bits: variable.Type().Bits()}
	case variable.CanUint():
		return kind{form: unsigned, name: name, bits: variable.Type().Bits()}
	case variable.Kind() == reflect.Struct:
		return kind{form: color, name: "color"}
	}
	return kind{form: boolean, name: name}
}

func (k kind) String() string { return k.name }

func (k kind) isNaN(v value) bool { return k.form == floating && math.IsNaN(v.float()) }

// format returns the shortest text that parse turns back into the value.
func (k kind) format(v value) string {
	switch k.form {
	case floating:
		notation := byte('f')
		if size := math.Abs(v.float()); size != 0 && (size < 1e-6 || size >= 1e12) {
			notation = 'e'
		}
		return strconv.FormatFloat(v.float(), notation, -1, k.bits)
	case signed:
		return strconv.FormatInt(int64(v), 10)
	case unsigned:
		return strconv.FormatUint(uint64(v), 10)
	case boolean:
		return strconv.FormatBool(v != 0)
	}
	return fmt.Sprintf("%08x", uint64(v))
}

// parse reports whether the text is a value that the panel could have set.
func (k kind) parse(text string) (v value, valid bool) {
	switch k.form {
	case floating:
		f, err := strconv.ParseFloat(text, k.bits)
		return ofFloat(f), err == nil && !math.IsNaN(f) && !math.IsInf(f, 0)
	case signed:
		n, err := strconv.ParseInt(text, 10, k.bits)
		return value(n), err == nil
	case unsigned:
		n, err := strconv.ParseUint(text, 10, k.bits)
		return value(n), err == nil
	case boolean:
		if text == "true" {
			return 1, true
		}
		return 0, text == "false"
	}
	n, err := strconv.ParseUint(text, 16, 32)
	return value(n), err == nil
}
