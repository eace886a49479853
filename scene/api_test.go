package scene_test

import (
	"image"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/takt-engine/takt/scene"
)

// sample returns a value of a setter's parameter that no new thing has. Each index gives another.
func sample(t *testing.T, kind reflect.Type, index int) reflect.Value {
	n := float32(index + 2)
	samples := []any{
		n, index + 2, index == 0, "name", scene.Tags(5), scene.Mirror,
		mgl32.Vec2{n, 4}, mgl32.Vec3{n, 4, 5}, mgl32.Vec4{n, 4, 5, 6}, mgl32.Ident3(), mgl32.Ident4(), []float32{n, 4},
		mgl32.Quat{V: mgl32.Vec3{0, 1, 0}}, scene.Pose{Rotation: mgl32.QuatIdent(), Scale: mgl32.Vec3{2, 3, 4}},
		scene.RGB(0x123456), scene.TextStyle{Size: 9}, scene.Sphere(), &scene.Material{}, &scene.Shader{},
		scene.NewImage(image.NewGray(image.Rect(0, 0, 2, 2))), scene.Node{}, scene.Sprite{}, scene.Multiply,
	}
	at := slices.IndexFunc(samples, func(sample any) bool { return reflect.TypeOf(sample) == kind })
	if at < 0 {
		t.Fatalf("there is no sample of %v", kind)
	}
	return reflect.ValueOf(samples[at])
}

func TestEachSetterHasAGetterThatReturnsWhatWasSet(t *testing.T) {
	s := scene.New()
	mesh := morphingMesh(t, "first", "second", "name")
	surfaces := []scene.Surface{{Mesh: mesh, Material: &scene.Material{}}}
	model := &scene.Model{Nodes: []scene.ModelNode{{Parent: -1, Surfaces: surfaces}}}
	things := []func() any{
		func() any { return s.World.AddRect(mgl32.Vec2{}, mgl32.Vec2{1, 1}, scene.White) },
		func() any { return s.World.AddText("Hi", scene.TextStyle{}) },
		func() any { return s.Add(mesh) },
		func() any { return s.Place(model) },
		func() any { return model },
		func() any { return &scene.Uniforms{} },
	}
	checked := 0
	for _, newThing := range things {
		for method := range reflect.TypeOf(newThing()).Methods() {
			name, isSetter := strings.CutPrefix(method.Name, "Set")
			if isSetter {
				checkGetter(t, reflect.ValueOf(newThing()), name)
				checked++
			}
		}
	}
	if checked < 40 {
		t.Errorf("only %d setters were found", checked)
	}
}

func checkGetter(t *testing.T, thing reflect.Value, name string) {
	t.Helper()
	setter := thing.MethodByName("Set" + name)
	getter := thing.MethodByName(name)
	if !getter.IsValid() {
		t.Errorf("%v has Set%s, and no %[2]s", thing.Type(), name)
		return
	}
	var arguments []reflect.Value
	for i := range setter.Type().NumIn() {
		arguments = append(arguments, sample(t, setter.Type().In(i), i))
	}
	if setter.Type().IsVariadic() {
		setter.CallSlice(arguments)
	} else {
		setter.Call(arguments)
	}

	keys := getter.Type().NumIn() // such as a uniform's name
	for i, got := range getter.Call(arguments[:keys]) {
		want := arguments[keys+i]
		vector, isVector := reflect.TypeAssert[mgl32.Vec2](got)
		isRounded := isVector && vector.ApproxEqualThreshold(want.Interface().(mgl32.Vec2), 1e-6)
		if !isRounded && !reflect.DeepEqual(got.Interface(), want.Interface()) {
			t.Errorf("%v.%s returns %v, after it was set to %v", thing.Type(), name, got, want)
		}
	}
}

// What only the renderer or the engine needs belongs in package tables, behind package private.
func TestNoExportedNameHandsOutAnInternalType(t *testing.T) {
	seen := map[reflect.Type]bool{}
	var visit func(kind reflect.Type, path string)
	visit = func(kind reflect.Type, path string) {
		if strings.Contains(kind.PkgPath(), "/internal/") {
			t.Errorf("%s is a %v", path, kind)
		}
		if seen[kind] {
			return
		}
		seen[kind] = true
		switch kind.Kind() {
		case reflect.Pointer, reflect.Slice, reflect.Array:
			visit(kind.Elem(), path)
		case reflect.Func:
			for result := range kind.Outs() {
				visit(result, path)
			}
		case reflect.Struct:
			for _, field := range reflect.VisibleFields(kind) {
				if field.IsExported() {
					visit(field.Type, path+"."+field.Name)
				}
			}
		}
		for method := range kind.Methods() {
			visit(method.Type, path+"."+method.Name)
		}
	}
	visit(reflect.TypeFor[*scene.Scene](), "Scene")
	if !seen[reflect.TypeFor[scene.Effect]()] {
		t.Error("the walk did not get far")
	}
}
