# Run this through scripts/release, which sets the version.
version: 2
project_name: holdfast

snapshot:
  version_template: "{{ .Env.HOLDFAST_VERSION }}"

before:
  hooks:
    # Not in dist/, which must be empty when the builds start.
    - rm -rf .cache/manual
    - go run -trimpath ./scripts/manual .cache/manual {{ .Env.HOLDFAST_VERSION }}

builds:
  - main: ./cmd/holdfast
    # Keep these on one line: scripts/release --native replaces it.
    targets: [linux_amd64, linux_arm64, darwin_amd64, darwin_arm64, windows_amd64, windows_arm64]
    flags: [-trimpath]
    ldflags: ["-s -w -X github.com/holdfast/holdfast/internal/cli.version={{ .Version }}"]
    mod_timestamp: "{{ .Env.SOURCE_DATE_EPOCH }}"

archives:
  - formats: [tar.gz]
    format_overrides:
      - { goos: windows, formats: [zip] }
    files:
      - LICENSE
      - README.md
      - { src: .cache/manual/man, dst: man }
      - { src: .cache/manual/completions, dst: completions }
      - .claude-plugin
      - plugin/.claude-plugin
      - plugin/.mcp.json
      - plugin/commands
      - plugin/hooks
      - plugin/skills

nfpms:
  - formats: [deb]
    file_name_template: "{{ .ProjectName }}_{{ .Version }}_{{ .Arch }}"
    maintainer: The holdfast project <https://github.com/holdfast/holdfast>
    homepage: https://github.com/holdfast/holdfast
    license: MIT
    section: devel
    description: |-
      memory for coding agents that compaction cannot touch
      holdfast keeps what you told a coding agent outside its context, and gives it
      back word for word after a compaction. It has no daemon and calls no model.
    contents:
      - { src: .cache/manual/man/man1/*, dst: /usr/share/man/man1/ }
      - { src: .cache/manual/completions/holdfast.bash, dst: /usr/share/bash-completion/completions/holdfast }
      - { src: .cache/manual/completions/_holdfast, dst: /usr/share/zsh/vendor-completions/_holdfast }
      - { src: .cache/manual/completions/holdfast.fish, dst: /usr/share/fish/vendor_completions.d/holdfast.fish }
      - { src: LICENSE, dst: /usr/share/doc/holdfast/copyright }
      - { src: README.md, dst: /usr/share/doc/holdfast/README.md }
      - { src: .claude-plugin, dst: /usr/share/holdfast/.claude-plugin }
      - { src: plugin/.claude-plugin, dst: /usr/share/holdfast/plugin/.claude-plugin }
      - { src: plugin/.mcp.json, dst: /usr/share/holdfast/plugin/.mcp.json }
      - { src: plugin/commands, dst: /usr/share/holdfast/plugin/commands }
      - { src: plugin/hooks, dst: /usr/share/holdfast/plugin/hooks }
      - { src: plugin/skills, dst: /usr/share/holdfast/plugin/skills }

checksum:
  name_template: checksums.txt
