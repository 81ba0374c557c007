package knowledge_test

const localSettings = ".claude/settings.local.json"

const (
	purgeMarker = "Zanzibar7731"
	purgeRule   = "Never deploy to " + purgeMarker + " on a Friday."
	otherRule   = "Always use tabs in Makefiles"
)
