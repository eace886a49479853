package gltf_test

import (
	"strings"
	"testing"
)

func TestAClipLastsAsLongAsItsLongestChannel(t *testing.T) {
	const (
		// Accessor 8 has the times 0 and 2. The new one, 10, has 0 and 1.
		lastAccessor = `{"bufferView":0,"componentType":5126,"count":2,"type":"VEC3"}`
		shortTimes   = `{"bufferView":0,"byteOffset":8,"componentType":5126,"count":2,"type":"SCALAR"}`
		samplers     = `"samplers":[{"input":8,"output":9},{"input":10,"output":9}]`

		long  = `{"sampler":0,"target":{"node":0,"path":"translation"}}`
		short = `{"sampler":1,"target":{"node":0,"path":"scale"}}`
	)
	tests := []struct {
		name     string
		channels []string
		want     float32
	}{
		{name: "the longest first", channels: []string{long, short}, want: 2},
		{name: "the longest last", channels: []string{short, long}, want: 2},
		{name: "the short one alone", channels: []string{short}, want: 1},
	}
	for _, test := range tests {
		t.Run(test.name, func(t *testing.T) {
			animations := `"animations":[{` + samplers + `,"channels":[` + strings.Join(test.channels, ",") + `]}],`
			model, err := load(edit(
				lastAccessor, lastAccessor+","+shortTimes,
				`"meshes":`, animations+`"meshes":`,
			))
			if err != nil {
				t.Fatal(err)
			}
			got := model.Clips[0].Duration
			if got != test.want {
				t.Errorf("it lasts %v seconds, want %v", got, test.want)
			}
		})
	}
}
