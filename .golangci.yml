version: "2"
linters:
  default: standard
  enable: [depguard, errorlint, gocritic, lll, misspell, nolintlint, revive, unconvert, unparam]
  settings:
    lll:
      line-length: 120
      tab-width: 4
    misspell:
      ignore-rules: [analyses]
    revive:
      rules:
        - name: exported
        - name: package-comments
        - name: var-naming
        - name: error-naming
        - name: error-strings
        - name: receiver-naming
        - name: unused-parameter
        - name: empty-block
        - name: indent-error-flow
    # These hold the table of rooms in docs/architecture.md.
    depguard:
      rules:
        glfw:
          files: ["!**/window/*.go", "!**/examples/**"]
          deny: [{pkg: github.com/go-gl/glfw, desc: only window uses GLFW}]
        opengl:
          files: ["!**/gl/*.go", "!**/gl/render/*.go", "!**/examples/**"]
          deny: [{pkg: github.com/go-gl/gl/, desc: only gl and gl/render call OpenGL}]
        timing:
          files: ["**/loop/timing/*.go", "**/shaders/*.go", "!$test"]
          list-mode: lax
          allow: [github.com/takt-engine/takt/internal/files, github.com/takt-engine/takt/loop/internal/recent]
          deny: &rooms [{pkg: github.com/takt-engine/takt, desc: see docs/architecture.md}]
        loop:
          files: ["**/loop/*.go", "!$test"]
          list-mode: lax
          allow: [github.com/takt-engine/takt/loop/timing, github.com/takt-engine/takt/loop/internal/recent]
          deny: *rooms
        input:
          files: ["**/input/*.go", "**/input/recording/*.go", "**/window/*.go", "!**/examples/**", "!$test"]
          list-mode: lax
          allow: [github.com/takt-engine/takt/input, github.com/takt-engine/takt/internal/files, github.com/takt-engine/takt/internal/mainthread]
          deny: *rooms
        scene:
          files: ["**/scene/*.go", "**/scene/*/*.go", "!$test"]
          list-mode: lax
          allow:
            - github.com/takt-engine/takt/scene
            - github.com/takt-engine/takt/shaders
            - github.com/takt-engine/takt/internal/column
            - github.com/takt-engine/takt/internal/digest
            - github.com/takt-engine/takt/internal/files
            - github.com/takt-engine/takt/internal/radix
            - github.com/takt-engine/takt/internal/srgb
            - github.com/takt-engine/takt/scene/internal/typeset
          deny: *rooms
        gl:
          files: ["**/gl/*.go", "!**/examples/**", "!$test"]
          list-mode: lax
          allow: [github.com/takt-engine/takt/shaders, github.com/takt-engine/takt/internal/mainthread]
          deny: *rooms
        render:
          files: ["**/gl/render/*.go", "!$test"]
          list-mode: lax
          allow:
            - github.com/takt-engine/takt/gl
            - github.com/takt-engine/takt/scene
            - github.com/takt-engine/takt/shaders
            - github.com/takt-engine/takt/internal/column
            - github.com/takt-engine/takt/internal/radix
            - github.com/takt-engine/takt/internal/srgb
          deny: *rooms
        engine:
          files: ["**/engine/*.go", "**/engine/enginetest/*.go", "!$test"]
          deny:
            - {pkg: gonum.org, desc: a game links nothing that only the takt program needs}
            - {pkg: github.com/schollz, desc: a game links nothing that only the takt program needs}
            - {pkg: github.com/takt-engine/takt/tools/report, desc: that is a part of the takt program}
            - {pkg: github.com/takt-engine/takt/examples/demo, desc: that is a part of the takt program}
        examples:
          files: ["**/examples/*/**"]
          deny: [{pkg: github.com/takt-engine/takt/internal, desc: examples use the public API alone}]
  exclusions:
    presets: [std-error-handling]
    rules:
      - {path: examples/smallest, text: package-comments}
formatters:
  enable: [gofmt]
