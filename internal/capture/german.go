//nolint:misspell // The words are German.
package capture

const germanSigns = `regeln grundregeln der die das und ist nicht ich wir du ein eine einen mit fur auf bitte keine kein keinen nie immer nur den
	dem zu von im sind auch noch mal wird werden bei aber nein niemals wie warum kannst ab jetzt nach vor lauft unser unsere in an was so`

var german = grammar{capitalsNouns: true, refine: refineGerman, lists: []wordList{
	{filler, `ok okay also und aber ach ja gut danke hallo so dann jetzt ausserdem außerdem noch_was super`},
	{softens, `bitte einfach nochmal`},
	{sequel, `^dann ^jetzt ^danach`},
	{notes, `ubrigens zur_info zur_information hinweis wichtig$ denk_dran denk_daran zum_hintergrund nur_zur_info
		achtung`},
	{objects, `nein nee ne$ falsch$ eigentlich moment korrektur quatsch`},
	{denies, `^nein ^nee ^falsch$`},
	{polite, `kannst_du konntest_du wurdest_du konnen_sie`},
	{joins, `und also`},
	{breaks, `aber weil`},
	{asks, `^was ^warum ^wieso ^weshalb ^wie ^wo ^wer ^wann ^welch* ^ist ^sind ^gibt ^hast ^haben_wir ^sollen ^soll_ich
		^kann_man ^weißt`},
	{orders, `^mach* ^schreib* ^fug* ^erstell* ^bau ^baue ^zeig* ^erklar* ^schau* ^guck* ^pruf* ^losch* ^entfern* ^ander
		^andere ^fuhr* ^starte ^fix* ^beheb* ^reparier* ^such* ^find* ^gib ^lies ^teste ^implementier* ^aktualisier*
		^benenn* ^pass ^leg ^lege ^setz*`},
	{directs, `^verwende ^benutze ^benutz ^nutze ^nutz ^nimm ^halte ^halt ^antworte ^bleib* ^frag ^frage_mich ^achte
		^immer ^nur verwenden$ benutzen$ halten$ beibehalten$ ^sprich ^duz* auf_englisch auf_deutsch im_prasens
		im_imperativ`},
	{forbids, `^nie ^niemals ^kein ^keine ^keinen ^keinerlei ^vermeide ^nichts auf_keinen_fall vermeiden$ ^hor_auf
		finger_weg`},
	{obliges, `muss mussen musst darf durfen darfst verboten pflicht nicht_erlaubt zwingend tabu grundsatzlich
		ausschließlich erlaubt`},
	{advises, `soll sollen sollte sollten sollst`},
	{prefers, `ich_bevorzuge lieber ich_will_kein* ich_will_keine ich_mochte_keine ich_mochte_nicht ich_will_nicht`},
	{hedges, `vielleicht eventuell wahrscheinlich vermutlich irgendwann keine_ahnung weiß_nicht nicht_sicher scheint
		uberlege* konnten glaube wohl`},
	{condition, `^wenn ^falls ^bevor ^sobald ^nachdem`},
	{lasting, `ab_jetzt ab_sofort in_zukunft kunftig zukunftig von_nun_an`},
	{habitual | forever, `immer nie niemals stets`},
	{habitual, `jedes_mal vor_jedem nach_jedem vor_dem_commit wenn_du bevor_du bei_uns in_diesem_projekt in_diesem_repo`},
	{generic, `alle jede* alles`},
	{limits, `nur hochstens maximal mindestens`},
	{taskBound, `heute erstmal vorerst diesem_pr diesen_pr dieses_ticket diesem_ticket diesmal`},
	{contrasts, `statt anstatt sondern`},
	{decides, `entschieden beschlossen geeinigt wir_nehmen nehmen_wir wir_bleiben bleiben_bei bleibt_bei steht_fest
		wir_setzen_auf wir_gehen_mit wir_steigen`},
	{scopes, `nicht_anfassen nicht_anruhren in_ruhe finger_weg nicht_teil gehort_nicht ^ignorier* ignorieren$
		^konzentrier* nur_um außen_vor kommt_spater machen_wir_spater unverandert nicht_andern ^fass weglassen$ scope
		lassen_wir weg$ nur_das nur_die_datei`},
	{corrects, `ich_meinte ich_sagte gesagt$ gemeint stimmt_nicht ist_falsch ^vergiss ^falsche* vertan doch_nicht
		schon_wieder_die verwechs*`},
	{states, `liegt liegen lauft_auf laufen_auf lauft_unter lauft_noch lauft_mit heißt heisst heißen befindet gehort
		bedeutet nutzt verwendet gehostet frist deadline abgabe zustandig wir_haben`},
	{copula, `ist sind hat werden wird lauft`},
	{named, `montag dienstag mittwoch donnerstag freitag januar februar marz april mai juni juli august september
		oktober november dezember prod produktion staging kunde* englisch deutsch datenbank server port version branch
		tabelle repo`},
	{ours, `unser* wir uns mein meine`},
	{custom, `wir_nutzen wir_verwenden wir_benutzen wir_arbeiten wir_schreiben wir_machen wir_deployen nutzen_wir
		verwenden_wir bei_uns schreiben_wir machen_wir_mit benutzen_wir testen_wir`},
	{deictic, `^es ^das_ist ^das_sieht ^da ^hier ^dies*`},
	{speaker, `^ich ^bin`},
	{past, `war waren hatte hatten gestern wurde letzte_woche vorhin damals`},
	{trouble, `fehler* sturzt absturz kaputt hangt schlagt fehl funktioniert_nicht geht_nicht langsam komisch leer wirft
		bricht plotzlich nicht_mehr rot bug passiert kommt erscheint zeigt klappt_nicht`},
	{chat, `danke super toll prima klasse schon$ cool gut feierabend kaffee mittag*`},
	{reports, `sagt schreibt schrieb meint laut steht$`},
	{artefact, `fehler fehlermeldung meldung ausgabe log mail`},
	{embedsQuestion, `warum ob wieso wie`},
	{ruleList, `regel regeln vorgaben konventionen richtlinien grundregeln`},
	{factList, `kontext hintergrund`},
	{assents, `mach_das mach_weiter mach_es mach_mal leg_los vielen_dank dank alles_klar klingt_gut sieht_gut_aus
		in_ordnung einverstanden schon`},
	{idiom, `kein_problem keine_sorge kein_stress keine_eile kein_ding nie_gesehen wie_immer noch_nie immer_noch
		nicht_schlecht keine_ahnung keinen_plan keine_zeit`},
}}

func refineGerman(c *clause) {
	last := c.word(len(c.body) - 1)
	infinitive := len(last) > 4 && (last[len(last)-2:] == "en" || last[len(last)-2:] == "rn") && !c.body[len(c.body)-1].capital
	negated := c.contains("nicht nie niemals kein keine keinen nichts")
	// A clause with no finite verb that ends in an infinitive is an instruction.
	if infinitive && !c.has(copula|states|past|speaker|ours|obliges|advises|hedges|asks|trouble|condition|decides) {
		c.cues |= orders
	}
	if negated && (c.has(orders|directs) && !c.has(embedsQuestion|trouble) || c.has(softens) && !c.has(polite)) {
		c.cues |= forbids
	}
	markFragment(c)
}
