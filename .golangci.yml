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
    # These hold the table of rooms in docs/architecture.md. A name that ends in $ is that package alone.
    depguard:
      rules:
        glfw:
          files: ["!**/window/*.go", "!**/examples/tutorial/raw-gl/*.go"]
          deny: [{pkg: github.com/go-gl/glfw, desc: only window uses GLFW}]
        opengl:
          files: ["!**/gl/*.go", "!**/examples/tutorial/raw-gl/*.go", "!**/gl/render/*_test.go"]
          deny: [{pkg: github.com/go-gl/gl/, desc: only gl calls OpenGL}]
        internal:
          files: ["**/internal/**", "!**/loop/internal/stall/*.go", "!**/audio/**", "!$test"]
          list-mode: lax
          allow:
            - github.com/takt-engine/takt/internal/
            - github.com/takt-engine/takt/shaders$
          deny: &rooms [{pkg: github.com/takt-engine/takt, desc: see the rooms in docs/architecture.md}]
        shaders:
          files: ["**/shaders/*.go", "!$test"]
          list-mode: lax
          allow:
            - github.com/takt-engine/takt/internal/files
          deny: *rooms
        timing:
          files: ["**/loop/timing/*.go", "!$test"]
          list-mode: lax
          allow:
            - github.com/takt-engine/takt/internal/files
            - github.com/takt-engine/takt/internal/recent
            - github.com/takt-engine/takt/loop/internal/
          deny: *rooms
        loop:
          files: ["**/loop/*.go", "**/loop/simulate/*.go", "**/loop/internal/stall/*.go", "!$test"]
          list-mode: lax
          allow:
            - github.com/takt-engine/takt/internal/owner
            - github.com/takt-engine/takt/internal/recent
            - github.com/takt-engine/takt/loop
          deny: *rooms
        input:
          files: ["**/input/**", "**/window/*.go", "!**/examples/**", "!$test"]
          list-mode: lax
          allow:
            - github.com/takt-engine/takt/input
            - github.com/takt-engine/takt/internal/files
            - github.com/takt-engine/takt/internal/mainthread
          deny: *rooms
        scene:
          files: ["**/scene/**", "!$test"]
          list-mode: lax
          allow:
            - github.com/takt-engine/takt/internal/
            - github.com/takt-engine/takt/scene
            - github.com/takt-engine/takt/shaders
          deny: *rooms
        gl:
          files: ["**/gl/*.go", "!**/examples/**", "!$test"]
          list-mode: lax
          allow:
            - github.com/takt-engine/takt/internal/mainthread
            - github.com/takt-engine/takt/shaders
          deny: *rooms
        render:
          files: ["**/gl/render/*.go", "!$test"]
          list-mode: lax
          allow:
            - github.com/takt-engine/takt/gl$
            - github.com/takt-engine/takt/gl/render/internal/
            - github.com/takt-engine/takt/internal/
            - github.com/takt-engine/takt/loop$
            - github.com/takt-engine/takt/loop/timing
            - github.com/takt-engine/takt/scene$
            - github.com/takt-engine/takt/shaders
          deny: *rooms
        audio:
          files: ["**/audio/**", "!$test"]
          list-mode: lax
          allow:
            - github.com/takt-engine/takt/audio/
            - github.com/takt-engine/takt/engine$
            - github.com/takt-engine/takt/internal/
            - github.com/takt-engine/takt/loop$
            - github.com/takt-engine/takt/scene$
          deny: *rooms
        engine:
          files: ["**/engine/**", "!$test"]
          deny:
            - {pkg: gonum.org, desc: a game links nothing that only the takt program needs}
            - {pkg: github.com/schollz, desc: a game links nothing that only the takt program needs}
            - {pkg: github.com/takt-engine/takt/tools, desc: the tools are built on the engine}
            - {pkg: github.com/takt-engine/takt/examples, desc: the examples are built on the engine}
            - {pkg: github.com/takt-engine/takt/scene/, desc: a loader is linked only by the games that import it}
            - {pkg: github.com/takt-engine/takt/audio, desc: sound is linked only by the games that import it}
        rigs:
          files: ["!**/rigs/**", "!$test"]
          deny: [{pkg: github.com/takt-engine/takt/rigs, desc: the rigs are for tests}]
        examples:
          files: ["**/examples/*/**", "**/main.go", "!**/engine/**", "!**/rigs/**", "!**/bench/**"]
          deny:
            - {pkg: github.com/takt-engine/takt/internal, desc: what can be copied uses the public API alone}
            - {pkg: github.com/takt-engine/takt/tools, desc: what can be copied uses the public API alone}
        opengl-examples:
          files: ["**/examples/opengl/**", "!**/stagetest/*.go", "!$test"]
          list-mode: lax
          allow:
            - github.com/takt-engine/takt/examples/opengl/
            - github.com/takt-engine/takt/gl$
            - github.com/takt-engine/takt/input$
            - github.com/takt-engine/takt/loop$
            - github.com/takt-engine/takt/shaders
            - github.com/takt-engine/takt/window
          deny: *rooms
  exclusions:
    presets: [std-error-handling]
    rules:
      # The linter does not see that private.Of reads these.
      - {path: ^(scene|engine)/, linters: [unused], text: '[a-z]+Part is unused'}
      - {path: ^engine/backstage.go, linters: [unused]}
formatters:
  enable: [gofmt]
