package testkit

// Disagree gives a key two values in the project, as two machines would that had not met: this one's first, then another's.
func (p *Project) Disagree(key, ours, theirs string) {
	p.T.Helper()
	p.OK("remember", key, ours)
	other := New(p.T)
	other.Apply("workspace", "adopt", JSON[struct{ ID string }](p, "workspace", "show").ID)
	other.OK("remember", key, theirs)
	if result := p.Run(other.OK("export"), "import", "-"); result.Status != 0 {
		p.T.Fatal(result.Stderr)
	}
}
