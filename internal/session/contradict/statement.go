package contradict

import (
	"path"
	"slices"
	"strings"

	"github.com/holdfast/holdfast/internal/prose"
	"github.com/holdfast/holdfast/internal/shell"
)

// Topic is what a [Statement] says.
type Topic int

// The topics.
const (
	ChecksPass Topic = iota
	CommitExists
	TreeClean
	FileChanged
	FileRemoved
	FileUntouched
)

// Statement is a piece of a report that the runs or git could bear out.
type Statement struct {
	Topic Topic
	Text  string // verbatim
	Name  string // of the commit or the file

	// Vague marks one that may be of something else: a commit on another branch, a name that is no file, a check that nobody ran here.
	Vague bool
	// Implied marks what the report only mentions in passing, or qualifies, which git can bear out but not contradict.
	Implied bool
	Only    []string // the files beside which nothing is said to have changed

	Kind  shell.Kind // of the checks; empty for all
	Run   int        // the run that decides, or -1
	Exact bool       // that run is of the kind, and of all, that the statement speaks of

	span prose.Span
}

const (
	doubts = "think believe guess assume assuming suppose supposedly seem seems seemed appear appears apparently hopefully " +
		"presumably possibly unsure unclear unverified untested reportedly according"
	breaks = joints + " ; but however although though while whereas because since so then after"
)

// Statements reads what a report states plainly.
func Statements(report string, runs []Run) (all []Statement) {
	for _, s := range read(report, plain) {
		all = append(all, s.statements(runs)...)
	}
	return all
}

// Demands reads a criterion as if it were met. It is whole if it asks for nothing but these.
func Demands(criterion string, runs []Run) (all []Statement, whole bool) {
	whole = true
	for _, s := range read(criterion, binding) {
		found := s.statements(runs)
		all = append(all, found...)
		whole = whole && !slices.ContainsFunc(split(s.text), func(w word) bool {
			return w.Kind != prose.Sign && !w.Is("and "+articles) &&
				!slices.ContainsFunc(found, func(f Statement) bool { return f.span.Start <= w.Start && w.Start < f.span.End })
		})
	}
	return all, whole && len(all) > 0 && !prose.HasAny(criterion, "```", "\n>")
}

func (s sentence) statements(runs []Run) (all []Statement) {
	if s.words.Has(doubts) {
		return nil
	}
	for _, r := range results(s) {
		if r.passes && !s.words.Has(hedges) {
			all = append(all, s.ofChecks(r, runs)...)
		}
	}
	for _, claim := range s.claims {
		if !slices.ContainsFunc(claim, func(w word) bool { return w.Is(hedges) && !w.Is("only alone pending") }) {
			all = slices.Concat(all, ofCommits(claim), ofTree(claim), ofFiles(claim))
		}
	}
	for i := range all {
		all[i].Text = excerpt(withTicks(s.text, all[i].span), 0)
		all[i].Implied = all[i].Implied || s.qualifies(all[i])
	}
	slices.SortStableFunc(all, func(a, b Statement) int { return a.span.Start - b.span.Start })
	return all
}

// qualifies reports whether the rest of a sentence lets a statement be true though git says otherwise.
func (s sentence) qualifies(st Statement) bool {
	before := slices.DeleteFunc(slices.Clone(s.words), func(w word) bool { return w.Start >= st.span.Start })
	after := slices.DeleteFunc(slices.Clone(s.words), func(w word) bool { return w.Start < st.span.End })
	switch {
	case st.Topic == ChecksPass:
		return false
	case st.Topic == CommitExists: // other things have such names, and other projects have commits
		return before.Has("image digest container migration library dependency bumped") || after.Has("bumped")
	case st.Topic == TreeClean && before.Has("scan scanned checked searched audit audited ran") && prose.HasAny(strings.ToLower(st.Text), "repo"):
		return true
	case st.Only != nil && (len(before) > 0 && !before[len(before)-1].Is(";") || len(after) > 0 && !after[0].Is(";")): // only, of some part
		return true
	}
	return before.Has("starting initial baseline last") || after.Has("reverted restored undid undone") ||
		st.Topic == FileChanged && after.Has("deleted removed") && after.Has("it them")
}

func spanOf(ws words) prose.Span { return prose.Span{Start: ws[0].Start, End: ws[len(ws)-1].End} }

// withTicks gives a piece of a text, with the backticks at its ends and no emphasis.
func withTicks(text string, at prose.Span) string {
	if strings.Count(text[:at.Start], "`")%2 == 1 {
		at.Start = strings.LastIndex(text[:at.Start], "`")
	}
	if strings.Count(at.In(text), "`")%2 == 1 {
		at.End += strings.Index(text[at.End:], "`") + 1
	}
	if piece := at.In(text); !strings.Contains(piece, "/") {
		return strings.ReplaceAll(piece, "**", "")
	}
	return at.In(text)
}

// clauseAt finds the words of a result, from the first check that it names.
func (s sentence) clauseAt(offset int) prose.Span {
	pieces := split(strings.TrimRight(s.text, ".!:")).Cut(breaks)
	last := slices.IndexFunc(pieces, func(p words) bool { return offset < p[len(p)-1].End })
	if last < 0 {
		return prose.Span{End: len(s.text)}
	}
	names := func(w word) bool { kind, _ := kindOf(w); return kind != "" }
	first := last
	for first > 0 {
		before := pieces[first-1]
		r, named := subject(before)
		listed := named && predicate(before) < 0 && (len(r.scope) == 0 || before[0].Literal)
		if !listed && slices.ContainsFunc(slices.Concat(pieces[first:last+1]...), names) {
			break
		}
		first--
	}
	ws := slices.Concat(pieces[first : last+1]...)
	if label := ws.Index(":"); label >= 0 && label < slices.IndexFunc(ws, names) {
		ws = ws[label+1:]
	}
	at := spanOf(ws)
	if piece := at.In(s.text); strings.Count(piece, "(") > strings.Count(piece, ")") && strings.HasPrefix(s.text[at.End:], ")") {
		at.End++
	}
	return at
}

func (s sentence) ofChecks(r result, runs []Run) []Statement {
	st := Statement{Topic: ChecksPass, Kind: r.kind, Run: deciding(runs, r), span: s.clauseAt(r.offset)}
	said := slices.DeleteFunc(slices.Clone(s.words), func(w word) bool { return w.Start < st.span.Start || w.Start >= st.span.End || w.Is("must should") })
	if ticked := !slices.ContainsFunc(said, func(w word) bool { return w.Kind != prose.Sign && w.Is(passing) }); ticked && len(scopeOf(said)) > 0 { // a checklist's item that happens to name a check
		return nil
	}
	if r.kind == anyKind {
		if st.Kind = ""; st.Run < 0 && !said.Has("ci checks") { // "everything is fine"
			return nil
		}
	}
	if st.Run < 0 {
		st.Vague = len(r.scope) > 0 || r.kind == anyKind
		return []Statement{st}
	}
	// One suite's pass does not mend another's failure.
	for i, run := range runs {
		mended := slices.ContainsFunc(runs[i+1:], func(l Run) bool { return l.Outcome == shell.Passed && shell.Covers(l.Command, run.Command) })
		if run.Outcome == shell.Failed && !mended && r.takesIn(run) && (runs[st.Run].Outcome != shell.Failed || !run.Stale) {
			st.Run = i
		}
	}
	run := runs[st.Run]
	named := append(terms(split(run.Command), ""), r.scope...)
	beyond := slices.DeleteFunc(strings.Fields(run.Command), func(arg string) bool {
		picked := terms(split(arg), "test tests")
		return arg != program(run.Command) && len(picked) > 0 && subset(picked, r.scope)
	})
	st.Exact = (run.Kind == r.kind || r.kind == anyKind && run.Outcome == shell.Failed) &&
		(run.Outcome == shell.Failed || whole(strings.Join(beyond, " ")) && subset(scopeOf(said), named))
	return []Statement{st}
}

// ofCommits knows "commit a1b2c3d" and "committed as a1b2c3d". Any other word that looks like a commit is implied.
func ofCommits(claim words) (all []Statement) {
	claim = claim.Before(negations)
	for i, w := range claim {
		if len(w.Text) < 7 || len(w.Text) > 64 || strings.Trim(w.Text, "0123456789abcdef") != "" {
			continue
		}
		from := i - 1
		for from >= 0 && claim[from].Is("as in at is now to main master : ( — it this them the fix change changes work everything all and hash ,") ||
			from >= 0 && hashLike(claim[from]) {
			from--
		}
		lead := claim.At(from - 1)
		bare := hashLike(w) && (claim.At(from).Is("head") || claim.At(i-1).Is("in as at") &&
			(claim.At(from).Is("fixed done landed pushed merged implemented shipped") || from < 0 && claim[:i].Has("fix change changes work")))
		named := claim.At(from).Is("commit commits") && (from == 0 || lead.Is("in as the new made created pushed see two three : and , ( —"))
		implied := !bare && !named && !claim.At(from).Is("committed")
		if implied && (!hashLike(w) || claim.Has("reverts reverting")) {
			continue
		} else if implied {
			from = i
		}
		after := claim[i+1:].Before(joints)
		here := after.Has("this current")
		if !here && (claim.Has("repo repository submodule upstream fork") || after.At(0).Is("in of from")) {
			continue
		}
		st := Statement{Topic: CommitExists, Name: w.Text, Implied: implied, span: spanOf(claim[max(from, 0) : i+1])}
		st.Vague = !here && (claim.Has("branch") || after.Has("on to") || claim[max(from, 0):i].Has("to"))
		if !implied && claim.At(i-1).Is("(") && claim.At(i+1).Is(")") {
			st.span.End = claim[i+1].End
		}
		all = append(all, st)
	}
	return all
}

func hashLike(w word) bool {
	return len(w.Text) >= 7 && len(w.Text) <= 40 && strings.Trim(w.Text, "0123456789abcdef") == "" &&
		strings.ContainsAny(w.Text, "abcdef") && strings.ContainsAny(w.Text, "0123456789")
}

// ofTree knows a clause that says the tree is clean, and no more.
func ofTree(claim words) (all []Statement) {
	for _, clause := range claim.Cut(joints) {
		if label := clause.Index(":"); label >= 0 && !clause[:label].Has("tree worktree status") {
			clause = clause[label+1:]
		}
		var said []string
		for _, w := range clause {
			if w.Kind != prose.Sign && !w.Is("the a my is are be has have been now again still there i left leave leaves remain remains working work git shows show") {
				said = append(said, w.Text)
			}
		}
		form := strings.Join(said, "_")
		if prose.OneOf(form, "tree_clean clean_tree worktree_clean clean_worktree git_status_clean no_uncommitted_changes "+
			"everything_committed committed_everything all_changes_committed committed_all_changes nothing_to_commit nothing_uncommitted "+
			"repo_clean repository_clean checkout_clean status_clean_tree no_pending_changes all_committed no_uncommitted_files") ||
			prose.OneOf(form, "status_clean directory_clean copy_clean") && clause.Has("git working") {
			all = append(all, Statement{Topic: TreeClean, span: spanOf(clause)})
		}
	}
	return all
}

// ofFiles knows names of files with a verb right before or after them: "changed a.go and b.go", "web/ is untouched".
func ofFiles(claim words) (all []Statement) {
	for i := 0; i < len(claim); i++ {
		if !pathLike(claim, i) {
			continue
		}
		end := i + 1
		for next := end; next < len(claim) && (claim[next].Is(", and or") || pathLike(claim, next)); next++ {
			if claim[next].Is(", and or") {
				continue
			} else if claim.At(next + 1).Is("is was has") { // it opens a clause of its own
				break
			}
			end = next + 1
		}
		start := i
		for start > 0 && !claim[start-1].Is(joints+" :") {
			start--
		}
		if start == i && claim.At(i-1).Is(":") && i <= 3 { // "Files changed: a.go"
			start = 0
		}
		before, after := claim[start:i], claim[end:].Before(joints+" :")
		if st, to, ok := fileForm(before, after); ok {
			var names []string
			for n := i; n < end; n++ {
				if pathLike(claim, n) {
					names = append(names, claim[n].Raw)
				}
			}
			if st.span = spanOf(claim[start : end+to]); st.Topic == FileChanged && !st.Implied && to == len(after) && (before.Has("only") || after.Has("only")) {
				st.Only = names
			}
			for _, st.Name = range names {
				certain := strings.Contains(st.Name, "/") && hasExtension(st.Name) || strings.HasSuffix(st.Name, "/")
				st.Vague = !certain
				all = append(all, st)
			}
		}
		i = end - 1
	}
	return all
}

// fileForm reads the words of a clause on either side of some names, and says how many of the later ones the statement takes.
func fileForm(before, after words) (st Statement, to int, ok bool) {
	const (
		filler = "i we i've we've have has been is are was were be did do does remains remain stays stay also now still the file files folder new at all " +
			"only any anything in to under made left leave :"
		changed, made, removed = "changed modified edited updated rewrote rewritten touched refactored", "added created wrote", "removed deleted"
		changing               = changed + " change changes modify edit edits touch changing modifying editing touching"
	)
	said := func(ws words) words {
		return slices.DeleteFunc(slices.Clone(ws), func(w word) bool { return w.Is(filler) })
	}
	lead, all := said(before), said(slices.Concat(before, after))
	within := before.At(len(before) - 1).Is("in to under") // of a part of the file
	switch {
	case len(all) == 1 && all.Has("untouched unchanged unmodified alone"), len(all) == 2 && all[0].Is(negations) && all[1].Is(changing):
		return Statement{Topic: FileUntouched}, len(after), true
	case len(all) == 1 && all.Has(removed) && !within:
		return Statement{Topic: FileRemoved}, len(after), true
	case len(all) == 1 && all.Has(changed+" "+made):
		return Statement{Topic: FileChanged}, len(after), true
	case len(lead) == 1 && !within && len(after) > 0 && (lead.Has(changed) && after[0].Is("to with for") || lead.Has(made) && after[0].Is("with")):
		return Statement{Topic: FileChanged}, 0, true
	case within && lead.At(0).Is(changed+" "+made+" fixed implemented") && !all.Has(negations):
		return Statement{Topic: FileChanged, Implied: true}, 0, true
	}
	return st, 0, false
}

// pathLike holds for a word with a slash or an extension that is no address, and no part of a longer piece of code.
func pathLike(ws words, i int) bool {
	w := ws[i]
	inCode := func(a, b word) bool { return a.Literal && b.Literal && b.Start-a.End < 2 }
	return w.Kind != prose.Sign && (strings.Contains(w.Raw, "/") || hasExtension(w.Raw)) && !prose.HasAny(w.Raw, ":", "@") &&
		strings.Trim(w.Raw, "./") != "" && !inCode(ws.At(i-1), w) && !inCode(w, ws.At(i+1))
}

func hasExtension(name string) bool {
	ext := strings.TrimPrefix(path.Ext(name), ".")
	return ext != "" && prose.Digits(ext) == 0 && ext == strings.ToLower(ext)
}
