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
    # A folder calls only those below it. docs/contributing.md has the map.
    depguard:
      rules:
        below-store:
          files: ["**/internal/prose/**", "!$test"]
          deny:
            - {pkg: github.com/holdfast/holdfast/internal/store, desc: it is a layer above}
        below-shell:
          files: ["**/internal/{prose,store}/**", "!$test"]
          deny:
            - {pkg: github.com/holdfast/holdfast/internal/shell, desc: it is a layer above}
        below-host:
          files: ["**/internal/{prose,store,shell}/**", "!$test"]
          deny:
            - {pkg: github.com/holdfast/holdfast/internal/host, desc: it is a layer above}
        below-session:
          files: ["**/internal/{prose,store,shell,host}/**", "!$test"]
          deny:
            - {pkg: github.com/holdfast/holdfast/internal/session, desc: it is a layer above}
        below-guard:
          files: ["**/internal/{prose,store,shell,host,session}/**", "!$test"]
          deny:
            - {pkg: github.com/holdfast/holdfast/internal/guard, desc: it is a layer above}
        below-knowledge:
          files: ["**/internal/{prose,store,shell,host,session,guard}/**", "!$test"]
          deny:
            - {pkg: github.com/holdfast/holdfast/internal/knowledge, desc: it is a layer above}
        below-search:
          files: ["**/internal/{prose,store,shell,host,session,guard,knowledge}/**", "!$test"]
          deny:
            - {pkg: github.com/holdfast/holdfast/internal/search, desc: it is a layer above}
        below-admin:
          files: ["**/internal/{prose,store,shell,host,session,guard,knowledge,search}/**", "!$test"]
          deny:
            - {pkg: github.com/holdfast/holdfast/internal/admin, desc: it is a layer above}
        below-doors:
          files: ["**/internal/{prose,store,shell,host,session,guard,knowledge,search,admin,hook,mcp,web}/**", "!$test"]
          deny:
            - {pkg: github.com/holdfast/holdfast/internal/cli, desc: only the command line opens a door}
            - {pkg: github.com/holdfast/holdfast/internal/hook, desc: only the command line opens a door}
            - {pkg: github.com/holdfast/holdfast/internal/mcp, desc: only the command line opens a door}
            - {pkg: github.com/holdfast/holdfast/internal/web, desc: only the command line opens a door}
        every-host:
          files: ["**/internal/{session,guard,knowledge,search}/**", "!$test"]
          deny:
            - {pkg: github.com/holdfast/holdfast/internal/host/, desc: a feature must work in every host}
        storage:
          files: ["**/internal/**", "!**/internal/{store/record,search,admin/team,testkit}/**", "!$test"]
          deny:
            - pkg: database/sql
              desc: features read and write through the record
            - pkg: modernc.org/sqlite
              desc: features read and write through the record
        product:
          files: ["**/internal/**", "**/cmd/**", "!**/internal/testkit/**", "!$test"]
          deny:
            - pkg: github.com/holdfast/holdfast/internal/testkit
              desc: only tests use it

formatters:
  enable: [gofmt, goimports]
  settings:
    goimports:
      local-prefixes: [github.com/holdfast/holdfast]

issues:
  max-issues-per-linter: 0
  max-same-issues: 0
