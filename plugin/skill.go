// Package plugin is the folder of the Claude Code plugin. It hands the one copy
// of the skill to the hosts that get it from `init`.
package plugin

import _ "embed" // for Skill

// SkillName is the skill's name, and that of its folder.
const SkillName = "holdfast-knowledge"

// Skill is the text of SKILL.md.
//
//go:embed skills/holdfast-knowledge/SKILL.md
var Skill string
