#!/bin/sh
# Tells the person, once, that the program behind the other hooks is missing.
told=${CLAUDE_PLUGIN_DATA:?}/told-missing
if command -v holdfast >/dev/null 2>&1; then
	[ ! -e "$told" ] || rm -f "$told"
elif [ ! -e "$told" ]; then
	mkdir -p "$CLAUDE_PLUGIN_DATA" && touch "$told"
	echo '{"systemMessage": "holdfast: the plugin keeps nothing until the holdfast program is on PATH. Install its package, or run `go install ./cmd/holdfast` in a checkout of github.com/holdfast/holdfast, then restart Claude Code."}'
fi
