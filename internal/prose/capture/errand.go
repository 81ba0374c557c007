//nolint:misspell // The words are in eight languages.
package capture

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/holdfast/holdfast/internal/prose"
)

// Errand is what the opening words of a prompt ask to have kept for later sessions.
type Errand struct {
	Span      // with those words
	From int  // where the words to keep start, which is after a label such as "remember this:"
	Type Type // empty if there is no errand

	OfPaste bool // it only leads in to a paste, so the person's own words say too little
}

// The words that open an errand. They count only at the very start of a prompt.
const (
	// memorizing is a label, and a colon must follow it unless it points at what comes.
	memorizing phrases = `remember memorize memorise merk_dir merke_dir recuerda retiens retenez souviens_toi memoriza lembre_se lembre lembra
		запомни запомните 覚えておいて 覚えといて 覚えて これを覚えておいて これを覚えて これ覚えておいて 记住 记下`
	// noting is about the task at hand, unless it is said to be for later.
	noting     phrases = `keep_in_mind keep_this_in_mind bear_in_mind dont_forget make_a_note save`
	memorized  phrases = `this these that the_following das dies folgendes esto lo_siguiente ceci ca cela disso disto isso isto это следующее 这个 这一点 这点 这些 以下`
	laterTimes phrases = `for_later for_next_time for_the_future for_future for_future_reference for_future_sessions for_later_sessions in_future_sessions
		for_all_sessions for_this_project for_this_repo for_good forever from_now_on going_forward fur_spater fur_die_zukunft para_el_futuro para_siempre
		pour_plus_tard pour_la_suite para_o_futuro на_будущее навсегда`
	courtesies phrases = fillers + ` hey hi claude codex gemini now can_you could_you i_want_you_to ください 下さい ね 帮我`
	// A bare "remember that …" is mostly a hint for the task at hand.
	requesting phrases = `^please_remember_that ^i_want_you_to_remember_that`
	todoLabels phrases = `todo todos to_do pendiente por_hacer a_faire a_fazer pendencia zu_erledigen やること 待办 待办事项`

	remindMe phrases = `remind_me erinnere_mich erinner_mich recuerdame rappelle_moi rappelez_moi me_lembre me_lembra lembre_me lembra_me напомни напомните 提醒我`
	// someTime may stand between "remind me" and the thing to do.
	someTime phrases = `later tomorrow tonight today next this time session week month morning afternoon evening on at in the a an am pm hour hours day days weeks minutes
		monday tuesday wednesday thursday friday saturday sunday please bitte morgen spater manana luego demain plus_tard amanha depois мне завтра потом позже`
	toDo        phrases = `^to ^daran ^de ^d ^que_tengo_que ^que_hay_que`
	questioning phrases = `what which whom how why where who when whether was wie warum wo wer welche* ob quoi comment pourquoi quel* como qual quem onde
		как что почему где какой какая 什么 怎么 哪 吗`

	// foreseeing words also open a remark about things to come.
	foreseeing phrases = `^in_future ^in_the_future ^in_zukunft ^kunftig ^в_дальнейшем ^今後 ^以后 ^今后`
	notOnward  phrases = `^at_all_times ^going_forward_with ^今後の ^以后再 ^以后的 ^今后的`
	thisWork   phrases = allSession + ` this_session this_chat this_conversation this_task this_pr this_branch this_ticket for_now for_today today_only rest_of_today
		rest_of_the_day for_the_moment for_the_time_being dieser_sitzung vorerst erstmal fur_heute esta_sesion por_ahora cette_session pour_l_instant
		pour_le_moment esta_sessao nesta_sessao por_enquanto этой_сессии эту_сессию 今回 今日は 这次 暂时 这个会话`
)

// readErrand reads the start of a prompt. held is what the prompt states for its session.
func readErrand(prompt string, lines []line, all []paragraph, held []Statement) Errand {
	first := slices.IndexFunc(lines, func(l line) bool { return l.source != client })
	if first < 0 || lines[first].pasted() || all[0].Item || all[0].Heading > 0 {
		return Errand{}
	}
	// A TODO in code stands behind the sign of a comment.
	if c, _ := utf8.DecodeRuneInString(all[0].Text); !unicode.IsLetter(c) {
		return Errand{}
	}
	e := cued(prompt, all, held)
	if e.Type == "" {
		return e
	}
	words := prompt[min(e.From, e.End):e.End]
	next := slices.IndexFunc(lines, func(l line) bool { return l.Start >= e.End })
	pasteFollows := next >= 0 && lines[next].pasted()
	switch {
	case e.Type == Todo && pasteFollows && !lines[next].afterBlank, e.Type != Todo && isLimited(prompt, e.Span):
		return Errand{}
	case prose.Spell(words) == "" || endsInColon(words):
		return Errand{OfPaste: pasteFollows}
	}
	e.End = e.From + len(strings.TrimRight(words, ".,;!。！ "))
	return e
}

// cued finds the errand by its cue, and how far it goes.
func cued(prompt string, all []paragraph, held []Statement) Errand {
	p := all[0]
	sentences := prose.Sentences(p.Text)
	if len(sentences) == 0 {
		return Errand{}
	}
	e := Errand{Span: Span{Start: p.Start}, From: p.Start}
	sentence := prose.Head(sentences[0].In(p.Text), maxSentence)
	said := courtesies.Trim(prose.Spell(sentence))
	asks := isQuestion(sentence, clauses(sentence)) && !phrases("can_you could_you can_we").In(prose.Spell(sentence))
	switch kind, length := label(p.Text); {
	case kind != "":
		e.Type, e.From = kind, len(prompt)-len(strings.TrimLeftFunc(prompt[p.Start+length:], prose.IsBlank))
		e.End = passageEnd(all, e.From)
		words := prompt[min(e.From, e.End):e.End]
		if prose.HasAnySuffix(words, "?", "？") && len(prose.Sentences(words)) == 1 {
			return Errand{}
		} else if kind != Todo {
			e.Type = typeOf(words)
		}
	case asks:
	case requesting.In(prose.Spell(sentence)) && subjects.In(strings.TrimPrefix(said, "remember_that_")):
		e.End = passageEnd(all, e.From)
		e.Type = typeOf(e.In(prompt))
	case reminds(said):
		e.Type, e.End = Todo, passageEnd(all, e.From)
	case isOnward(said) && endsInColon(sentence):
		e.Type, e.End = Constraint, passageEnd(all, e.From)
	case isOnward(said) && henceforth.Trim(said) != "":
		e.Type, e.End = Constraint, p.Start+sentences[0].End
		for _, s := range held { // the rules that follow in the same breath
			adjoins := s.Start < e.End || strings.Trim(prompt[e.End:s.Start], ".!。！ ") == ""
			if adjoins && s.Type == Constraint && !thisWork.In(prose.Spell(s.In(prompt))) {
				e.End = max(e.End, min(s.End, p.end()))
			}
		}
	}
	return e
}

// label finds "remember this:" or "todo:" at the start of a text, and returns its length.
func label(text string) (kind Type, length int) {
	const longest = 120 // bytes
	for at, c := range text + "\n" {
		dash := c == '-' && strings.HasPrefix(text[max(at-1, 0):], " - ")
		if at > longest || c == '?' || c == '？' {
			break
		} else if !dash && !strings.ContainsRune(":：,，、.。!！—–\n", c) {
			continue
		}
		said, colon := courtesies.Trim(prose.Spell(text[:at])), c == ':' || c == '：'
		rest, length := (memorizing + " " + noting).Trim(said), min(at+utf8.RuneLen(c), len(text))
		switch {
		case said == "":
			continue
		case todoLabels.Trim(said) == "" && (colon || dash || c == '—' || c == '–'):
			return Todo, length
		case said == "for_future_reference",
			rest != said && (memorized+" "+laterTimes+" "+courtesies).Trim(rest) == "" &&
				(laterTimes.In(rest) || memorizing.Trim(said) != said && (colon || memorized.In(rest) && rest != "that")):
			return Context, length
		}
		break
	}
	return "", 0
}

// reminds tells "remind me to renew it" from "remind me how to renew it".
func reminds(said string) bool {
	if phrases("リマインドして$ リマインドしてください$").In(said) {
		return !phrases("何 どう なぜ どこ").In(said)
	}
	rest := remindMe.Trim(said)
	if rest == said {
		return false
	}
	for before := ""; rest != before; {
		before, rest = rest, someTime.Trim(strings.TrimPrefix(rest[prose.Digits(rest):], "_"))
	}
	deed := toDo.Trim(rest)
	verb, _, _ := strings.Cut(deed, "_")
	switch {
	case deed == "", questioning.In(verb):
		return false
	case strings.HasPrefix(said, "recuerdame") && deed == rest, strings.HasPrefix(said, "напомни"):
		return prose.HasAnySuffix(verb, "ar", "er", "ir", "ть", "ти", "ться")
	case strings.HasPrefix(said, "rappel"), strings.Contains(said[:len(said)-len(rest)], "lembr"): // "de" is also "of"
		return deed != rest && prose.HasAnySuffix(verb, "ar", "er", "ir", "re")
	}
	return deed != rest || strings.HasPrefix(said, "提醒我") && !questioning.In(rest) && !strings.HasPrefix(rest, "一下")
}

// isOnward reports whether a sentence opens with "from now on" or its like, and says what holds then.
func isOnward(said string) bool {
	rest := henceforth.Trim(strings.Replace(said, "from_here_on_out", "from_here_on", 1))
	verb, _, _ := strings.Cut(rest, "_")
	switch {
	case len(rest) == len(said), notOnward.In(said), asking.In(rest), hedging.In(rest):
		return false
	case foreseeing.In(said):
		c := clause{said: fillers.Trim(rest)}
		return c.ordersAfterMark() || prose.OneOf(verb, prose.Imperatives) || phrases("please bitte пожалуйста ください して$ ^都 ^请").In(rest)
	}
	return true
}

// passageEnd returns where the words that start at from end: at a paste, at a
// new request, or at a blank line that nothing leads over.
func passageEnd(all []paragraph, from int) (end int) {
	below := from >= all[0].end() // the label has a line to itself
	end = all[0].end()
	for i, p := range all {
		if i > 0 {
			before := all[i-1]
			ledOver := p.Item || p.Indent > 0 || endsInColon(before.Text) || below && !before.Item && !tasks.In(courtesies.Trim(prose.Spell(p.Text)))
			if p.follows != typed || p.AfterBlank && !ledOver && p.Start > from {
				break
			}
		}
		for _, s := range prose.Sentences(p.Text) {
			if !p.Item && p.Start+s.Start > from && turnsToWork(s.In(p.Text)) {
				return end
			}
			end = p.Start + s.End
		}
	}
	return end
}

// turnsToWork finds a question, and "Now fix the login page".
func turnsToWork(sentence string) bool {
	said := fillers.Trim(prose.Spell(sentence))
	request := phrases("now next anyway jetzt ahora maintenant agora теперь 现在").Trim(said)
	return prose.HasAnySuffix(sentence, "?", "？") || phrases("^can_you ^could_you").In(said) ||
		request != said && (tasks+" ^lets").In(fillers.Trim(request))
}

// isLimited reports whether some words, or a remark just after them, say that they are for the work at hand.
func isLimited(prompt string, words Span) bool {
	after := prose.Head(prompt[words.End:], 200)
	if next := prose.Sentences(after); len(next) > 0 {
		said := (fillers + " only nur solo seulement только").Trim(prose.Spell(next[0].In(after)))
		if thisWork.In(said) && (pointingBack + " " + narrowing + " ^until").In(said) && len(clauses(next[0].In(after))) <= 2 {
			return true
		}
	}
	return thisWork.In(prose.Spell(words.In(prompt)))
}

// typeOf is that of the first rule among some words. With none, they are a fact.
func typeOf(words string) Type {
	for _, s := range held(words, paragraphs(words, appendLines(nil, words, Span{End: len(words)}))) {
		if s.Type != Context {
			return s.Type
		}
	}
	return Context
}
