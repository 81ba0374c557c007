version: "2"

linters:
  default: standard
  enable:
    - bodyclose
    - copyloopvar
    - depguard
    - errorlint
    - gocritic
    - misspell
    - nilnesserr
    - revive
    - rowserrcheck
    - unconvert
    - unparam
    - usestdlibvars
  settings:
    errcheck:
      exclude-functions:
        - fmt.Fprintln
        - fmt.Fprintf
    misspell:
      ignore-rules: [continuemos, continuons] # Spanish and French, in the words that ask for recovery
    # Doors call features, features call the record, and nothing calls upward.
    depguard:
      rules:
        foundation:
          files: ["**/internal/{record,redact,text,jsonl,capture,userfile,recovery,contradict,shell,tree,terms,passage,harm,forbid,markdown,postgres,detach,wholefile}/*.go", "!$test"]
          list-mode: lax
          allow:
            - github.com/holdfast/holdfast/internal/passage
            - github.com/holdfast/holdfast/internal/redact
            - github.com/holdfast/holdfast/internal/shell
            - github.com/holdfast/holdfast/internal/terms
            - github.com/holdfast/holdfast/internal/tree
            - github.com/holdfast/holdfast/internal/text
            - github.com/holdfast/holdfast/internal/jsonl
          deny:
            - pkg: github.com/holdfast/holdfast
              desc: the record and the pure packages know nothing above them
        project:
          files: ["**/internal/project/*.go", "!$test"]
          list-mode: lax
          allow:
            - github.com/holdfast/holdfast/internal/record
            - github.com/holdfast/holdfast/internal/text
          deny:
            - pkg: github.com/holdfast/holdfast
              desc: project sits just above the record
        hosts:
          files: ["**/internal/host/**", "!$test"]
          list-mode: lax
          allow:
            - github.com/holdfast/holdfast/internal/host
            - github.com/holdfast/holdfast/internal/jsonl
            - github.com/holdfast/holdfast/internal/text
            - github.com/holdfast/holdfast/internal/userfile
            - github.com/holdfast/holdfast/plugin
          deny:
            - pkg: github.com/holdfast/holdfast
              desc: a host package only translates
        features:
          files: ["**/internal/**", "!**/internal/{cli,hook,mcp,web,engine,setup,demo,statusline,host}/**", "!$test"]
          deny:
            - pkg: github.com/holdfast/holdfast/internal/engine
              desc: the engine calls features, not the reverse
            - pkg: github.com/holdfast/holdfast/internal/host/
              desc: a feature must work in every host
        below-doors:
          files: ["**/internal/**", "!**/internal/cli/**", "!$test"]
          deny:
            - pkg: github.com/holdfast/holdfast/internal/cli
              desc: nothing calls a door
            - pkg: github.com/holdfast/holdfast/internal/hook
              desc: nothing calls a door
            - pkg: github.com/holdfast/holdfast/internal/mcp
              desc: nothing calls a door
            - pkg: github.com/holdfast/holdfast/internal/web
              desc: nothing calls a door
        storage:
          files: ["**/internal/**", "!**/internal/{record,search}/**", "!$test"]
          deny:
            - pkg: database/sql
              desc: features read and write through the record
            - pkg: modernc.org/sqlite
              desc: features read and write through the record
        product:
          files: ["**/internal/**", "**/cmd/**", "!**/internal/trial/**", "!$test"]
          deny:
            - pkg: github.com/holdfast/holdfast/internal/trial
              desc: only tests use it
            - pkg: github.com/modelcontextprotocol/go-sdk
              desc: every hook would pay for its start-up

formatters:
  enable: [gofmt, goimports]
  settings:
    goimports:
      local-prefixes: [github.com/holdfast/holdfast]

issues:
  max-issues-per-linter: 0
  max-same-issues: 0
