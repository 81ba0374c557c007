package contradict

import (
	"strings"
	"sync"
)

// A class is a set of roles that a word can play.
type class uint64

const (
	function  class = 1 << iota // carries no topic
	article                     // opens a noun phrase
	copula                      // equates its two sides
	generic                     // a noun or adjective that names no owner
	verb                        // a common verb of work, in any form
	linking                     // a verb that gives its subject a value
	setting                     // a verb that changes a value
	relating                    // leads on to some other thing's value
	irregular                   // a past form without -ed
	joins                       // starts a clause that shares the mood
	breaks                      // starts a clause with a mood of its own
	negative
	unreal    // what follows is planned, wanted, possible or reported
	condition // the whole statement hangs on something
	former    // the clause is about an earlier state
	wasWord
	vague    // the number that follows is no exact value
	variant  // another instance of the same thing
	facet    // the side of a service that people open, and no service of its own
	implied  // a key word that the value's shape can stand for
	measure  // a key whose value has a unit
	passing  // says that a check succeeded
	failing  // says that it did not
	finished // says that work is done
	partial  // says that work or a result is incomplete
	activity // work about a thing, as opposed to the thing
	mark     // punctuation
)

// A lexicon is built at its first use, since a hook must do no work at start-up.
type lexicon struct {
	classes  map[string]class
	verbs    map[string]class // by stem
	synonyms map[string]string
	families map[string]int // names that are alternatives to each other
}

var (
	lexiconOnce sync.Once
	theLexicon  *lexicon
)

func sharedLexicon() *lexicon {
	lexiconOnce.Do(func() { theLexicon = newLexicon() })
	return theLexicon
}

func newLexicon() *lexicon {
	l := &lexicon{map[string]class{}, map[string]class{}, map[string]string{}, map[string]int{}}
	add := func(c class, words string) {
		for w := range strings.FieldsSeq(words) {
			l.classes[w] |= c
		}
	}
	add(function|article, `the a an our its their this that these those my der die das den dem le la les el los las il`)
	add(function, `of to in on at for by with as from into onto under via per up out back down over across against about
		we i it they you has have had been being be do does did all both each every now currently still already just also again
		then only exactly always there here fully successfully finally so far today yes
		de del du des en em do da sur auf von im am bei mit zu al au di à на в у`)
	add(function|copula, `is are remains remain stays equals becomes : = ist sind lautet est sont es son está é è это равен равна`)
	add(generic, `current latest new default main primary actual active official correct configured value setting settings config
		service server app application project repo system package library lib module tool runtime engine http tcp status note key
		feature support functionality logic work task item implementation code total overall local entire whole full complete
		maximum max limit env var variable constant option flag dependency time times criterion criteria target receiver listener daemon instance https flow process processes entries important crate workspace codebase`)
	add(irregular|verb, `wrote written built made ran put set took got kept left found began chose cut split reran saw went gave hit sent`)
	add(joins|function, `and , ( ) which plus then und et y`)
	add(breaks|function, `but ; — however although though while whereas yet because since so after aber mais pero но`)
	add(negative, `not no never none neither nor cannot without instead rather unable nothing
		nicht kein keine pas não non не 不 没 未`)
	add(unreal, `will would should shall must may might could can need needs needed want wants wanted plan plans planned planning
		going intend intends aim aims goal objective todo ensure ensuring sure whether hope hopefully expect expects expected
		try trying tried attempt attempting attempted consider considering considered propose proposed proposal suggest suggests
		suggested recommend recommended ask asks asked requested said says told claimed claims thought assumed assuming
		believed maybe perhaps probably possibly likely supposedly apparently please let next eventually upcoming example e.g
		awaiting waiting unclear unsure unverified unconfirmed rejected prefer prefers preferred requirement requirements wrongly incorrectly mistakenly tomorrow
		wird werden soll sollte muss müssen sera doit devrait será debe vamos будет нужно 将`)
	add(condition, `if once when whenever unless until provided wenn falls sobald si cuando quand если`)
	add(former, `previously originally initially formerly earlier before old older former previous prior original ago yesterday
		outdated obsolete deprecated stale temporarily briefly wrong incorrect historically
		war waren früher vorher zuvor était étaient avant auparavant era estaba antes anteriormente был была было раньше 之前 以前`)
	add(wasWord|function, `was were`)
	add(vague, `about around approximately roughly nearly almost over above below least than between ~ ≈ > < ≥ ≤ line lines step
		phase issue pr ticket item section page row column commit # first last another additional extra more`)
	add(variant, `staging prod production dev development test testing legacy mock fake admin debug replica secondary backup fallback
		min minimum other sandbox preview ci internal external read write idle connect metrics`)
	add(facet, `ui dashboard panel console interface site`)
	add(implied, `version versions count number num path file dir directory folder location url uri address endpoint link date name
		duration interval port max maximum default current service server size`)
	add(measure, `timeout ttl interval delay duration size limit coverage threshold retention expiry lifetime budget memory latency
		backoff period window age rate`)
	add(passing, `pass passes passed passing green succeed succeeds succeeded succeeding successful successfully success clean cleanly
		ok fine ✅ ✓ ✔`)
	add(failing, `fail fails failed failing failure failures red broken broke breaks error errors warning warnings issues problems ❌ ✗`)
	add(finished, `done complete completed finished implemented merged shipped landed resolved fixed delivered met satisfied closed
		addressed wrapped ✅ ✓ ✔`)
	add(partial, `partial partially partly mostly most some half halfway almost nearly except apart besides excluding remaining rest other
		pending being progress wip started starting began begun ongoing underway unfinished incomplete outstanding blocked deferred postponed
		skipped reverted stub stubbed stubs scaffold scaffolded scaffolding skeleton part groundwork todo`)
	add(activity, `test design plan draft investigate research review document docs deploy release publish benchmark remove spec
		outline discuss explore analysis analyze analyse prototype read identify reproduce diagnose examine look inspect locate why
		cause sketch scope estimate understand`)
	for w, c := range l.classes {
		if c&activity != 0 {
			l.verbs[stem(w)] |= activity
		}
	}
	stems := func(c class, words string) {
		for w := range strings.FieldsSeq(words) {
			l.verbs[stem(w)] |= c
		}
	}
	stems(verb, `add implement fix write create build make update upgrade downgrade bump change switch move migrate remove delete drop
		run rerun check verify confirm get keep pin raise lower increase decrease reduce refactor rename replace finish deploy
		merge investigate review configure enable disable wire handle apply continue start publish document extract
		convert introduce install revert edit commit push resolve ship land integrate use`)
	stems(verb|linking, `use run listen serve bind bound live locate store sit point expose host set pin name call schedule cap
		expire default goes stand keep kept reside write save define hold allow target require available reachable due
		läuft lauscht nutzt verwendet liegt corre usa escucha utilise écoute tourne работает использует`)
	stems(verb|setting, `update upgrade downgrade bump change switch move migrate raise lower increase decrease reduce rename configure
		install lock adjust extend shorten tune scale choose chose pick select adopt settle agree decide deploy rolled push postpone base`)
	stems(relating, `connect talk proxy forward query take took depend send read fetch return import contain mention affect fail`)
	for group := range strings.SplitSeq(synonyms, ",") {
		words := strings.Fields(group)
		for _, w := range words[1:] {
			l.synonyms[w] = words[0]
		}
	}
	for i, group := range strings.Split(families, ",") {
		for w := range strings.FieldsSeq(group) {
			l.families[l.stem(w)] = i + 1
		}
	}
	return l
}

// Each group's first word stands for the rest.
const synonyms = `database db databases, postgres postgresql pg psql, mongodb mongo, kubernetes k8s, node nodejs node.js, go golang,
	max maximum, min minimum, config configuration cfg conf, dir directory folder, url uri, count number num,
	version ver versión versão versione версия, port puerto porta порт, auth authentication, docs documentation document documented doc,
	production prod, dev development, repo repository, env environment, connection conn conns, write wrote written, build built,
	remove removed delete deleted drop dropped, deadline due, e2e end-to-end, lint linter linters linting, javascript js, typescript ts,
	expiry expire expires expiration ttl lifetime valid, deploy deployment`

const families = `postgres mysql mariadb sqlite mongodb dynamodb cockroachdb oracle cassandra mssql, npm pnpm yarn bun, pip poetry uv pipenv conda,
	redis memcached valkey, kafka rabbitmq sqs nats pulsar, react vue svelte angular, jest vitest mocha, pytest unittest,
	aws gcp azure heroku vercel netlify, django flask fastapi rails express fastify, webpack vite rollup esbuild parcel,
	go rust python java typescript javascript ruby kotlin node, json yaml toml xml csv protobuf parquet, grpc graphql rest soap,
	main master develop trunk, trace debug info warn error, mit apache gpl bsd agpl, tabs spaces, staging production dev,
	true false, enabled disabled, gzip zstd brotli lz4, bcrypt argon2 scrypt, maven gradle, prisma drizzle typeorm sequelize, nginx caddy traefik haproxy,
	monday tuesday wednesday thursday friday saturday sunday`

// class gives the roles of a lower-case word.
func (l *lexicon) class(word string) class {
	c := l.classes[word] | l.verbs[l.stem(word)]
	if strings.HasSuffix(strings.TrimSuffix(word, "s"), "ion") {
		c &^= verb | linking // "integration" shares only its stem with the verb
	}
	return c
}

func (l *lexicon) stem(word string) string {
	if s, ok := l.synonyms[word]; ok {
		word = s
	}
	return stem(word)
}

// stem is crude: it need only give a word's forms the same spelling.
func stem(w string) string {
	cut := func(suffix, with string) bool {
		rest, ok := strings.CutSuffix(w, suffix)
		if ok = ok && len(rest) >= 3; ok {
			w = rest + with
		}
		return ok
	}
	switch w {
	case "used", "uses", "using":
		return "use"
	}
	if !cut("ies", "y") && !cut("ied", "y") && !strings.HasSuffix(w, "ss") {
		cut("s", "")
	}
	_ = cut("ing", "") || cut("ed", "") || cut("ation", "at") || cut("iter", "it")
	cut("e", "")
	if n := len(w); n > 3 && w[n-1] == w[n-2] && w[n-1] >= 'a' && w[n-1] <= 'z' {
		w = w[:n-1]
	}
	return w
}

// oneOf reports whether word is in a list that is separated by single spaces.
func oneOf(word, list string) bool {
	for w := range strings.SplitSeq(list, " ") {
		if w == word {
			return true
		}
	}
	return false
}
