//nolint:misspell // The words are in eight languages.
package capture

import (
	"github.com/holdfast/holdfast/internal/prose"
)

// Each list has all languages at once, in the order English, German, Spanish, French,
// Portuguese, Russian, Japanese, Chinese: a sentence is often too short to show its own.
// Write a phrase in lower case and without accents or apostrophes, with "_" between its words.
// "^" ties it to the start of a clause and "$" to the end, and "*" lets its last word go on.
// rules.go puts the lists together.

type phrases = prose.Phrases

// conjunctions start a clause.
const conjunctions = `and but so because und aber pero mais mas но`

// What makes a rule.
const (
	fillers    phrases = prose.Fillers
	forbidding phrases = `^dont ^do_not ^never ^avoid ^under_no ^on_no_account ^no_more ^stop_using ^stop_adding ^refrain ^stay_out ^stay_away
		^hands_off ^make_sure_no ^make_sure_that_no ^make_sure_not ^make_sure_you_dont ^make_sure_you_never ^make_sure_to_never ^be_careful_not
		^you_cant_use ^you_may_not ^you_are_not_allowed ^youre_not_allowed ^i_dont_want ^i_do_not_want ^we_dont_want ^we_do_not_want ^i_never_want ^lets_never
		must_not mustnt must_never should_never ^you_should_not ^you_shouldnt ^we_should_not ^we_shouldnt off_limits is_forbidden are_forbidden is_banned are_banned
		^nie ^niemals ^kein ^keine ^keinen ^vermeide auf_keinen_fall finger_weg darfst_nicht darfst_nie darfst_kein* nicht_anfassen nicht_andern
		nicht_verwenden nicht_benutzen verwende_kein* verwende_nie* benutze_kein* benutze_nie* nutze_kein* nutze_nie* ist_verboten sind_verboten
		^nunca ^jamas ^evita ^nada_de ^prohibido ^no_uses ^no_utilices ^no_toques ^no_hagas ^no_cambies ^no_modifiques ^no_anadas ^no_agregues
		^no_borres ^no_ejecutes ^no_escribas ^no_subas ^no_usar ^no_debes
		^jamais ^evite ^pas_de ^ne_pas ^ne_jamais ^n_utilise* ^ne_touche* ^ne_modifie* ^ne_fais ^n_ajoute* ^ne_supprime* ^ne_pousse* ^ne_change* ^il_ne_faut
		^nao_use ^nao_usa ^nao_usar ^nao_mexa ^nao_toque ^nao_altere ^nao_faca ^nao_adicione ^nao_mude ^nao_apague ^nao_rode ^proibido
		^никогда ^никаких ^избегай* нельзя запрещено ни_в_коем_случае ^не_использ* ^не_трога* ^не_меня* ^не_добавля* ^не_дела* ^не_пиши* ^не_удаля*
		^не_запуска* ^не_пуш* ^не_коммит* ` + forbidsLast + ` ^不要 ^别 ^不许 ^不准 ^不得 ^避免 ^请勿 严禁 永远不要 绝对不要 都不要 以后不要 以后别`
	forbidsLast phrases = `ないで$ ないでください$ ないで下さい$ ないこと$ ないように* てはいけ てはなら 禁止 厳禁`
	// directing opens an order whose verb is about a way of working, not a piece of work.
	directing phrases = `^use ^prefer ^stick_to ^stick_with ^keep ^follow ^match ^treat ^preserve ^only_use ^only_touch ^only_change ^only_edit ^default_to
		^answer_in ^reply_in ^respond_in ^ask_before ^ask_me_before ^ask_first ^i_prefer ^we_prefer
		^verwende ^benutze ^nutze ^antworte ^usa ^utiliza ^responde_en ^utilise ^utilisez ^reponds_en ^utilize ^responda_em
		^используй* ^отвечай* ^пиши を使って$ を使ってください$ を使うこと に統一 で統一 ^使用 ^只用 ^统一 ^用中文 ^用英文 一律`
	// politely, a rule has the form of a question.
	politely phrases = `^can_we_not_use ^can_we_not_add ^can_you_not ^could_you_not ^can_we_stick ^can_you_stick ^can_we_always ^can_you_always ^could_you_always
		^can_we_avoid ^can_you_avoid ^can_you_please_always ^can_you_please_not`
	// openingRule is how a rule on a line of its own starts.
	openingRule phrases = `^always ^never ^dont ^do_not ^no ^immer ^siempre ^toujours ^sempre ^всегда`
	always      phrases = `^always ^we_always ^we_never ^i_always_want ^make_sure_to_always ^make_sure_you_always should_always must_always
		^immer ^stets verwende_immer benutze_immer nutze_immer schreib_immer schreibe_immer immer_verwenden ^siempre usa_siempre ^toujours
		utilise_toujours fais_toujours ecris_toujours ^sempre use_sempre ^всегда 必ず 常に ^始终 ^永远 ^总是用 务必 一定要`
	forever  phrases = `always never ever immer nie niemals stets siempre nunca jamas toujours jamais sempre всегда никогда 常に 必ず 絶対 永远 始终`
	obliging phrases = `must muss mussen musst debe deben debes doit doivent dois deve devem должен должна должно должны обязательно 必須 必须`
	// habits make an order hold for every time.
	habits phrases = `whenever every_time each_time before_every before_each before_any after_every after_each before_you 
		 without_asking only_if only_when vor_jedem nach_jedem antes_de_cada avant_chaque перед_каждым 毎回 每次`
	conditions phrases = `^if ^when ^whenever ^before ^after ^unless ^while ^wenn ^falls ^si ^cuando ^quand ^se ^quando ^если ^когда ^如果`
	excludes   phrases = `touch out_of_scope off_limits hands_off stay_out anfassen finger_weg toques touche* mexa toque трога* 触らない 不要动 别动 不要碰 别碰`
)

// How a person marks something as lasting.
const (
	// pointingBack opens a sentence that says how long the one before it holds.
	pointingBack phrases = `^this ^that ^thats ^it ^same ^do_this ^do_that ^keep_that ^keep_this ^keep_doing ^das ^dies ^esto ^eso ^cela ^ca ^isso ^это`
	henceforth   phrases = `from_now_on going_forward from_here_on henceforth ^in_future ^in_the_future at_all_times in_future_sessions
		ab_jetzt ab_sofort in_zukunft kunftig von_nun_an a_partir_de_ahora de_ahora_en_adelante desormais dorenavant a_partir_de_maintenant
		a_partir_de_agora de_agora_em_diante daqui_para_frente daqui_pra_frente отныне впредь с_этого_момента в_дальнейшем
		今後 これからは ^以后 今后 从现在开始 从现在起`
	allSession phrases = `rest_of_this_session rest_of_the_session rest_of_our_session whole_session entire_session ^for_this_session
		remainder_of_this_session remainder_of_the_session duration_of_this_session duration_of_the_session holds_for_the_session applies_for_the_session goes_for_the_session ^this_session$
		^during_this_session throughout_this_chat throughout_this_conversation throughout_our ^for_this_chat entire_chat rest_of_the_chat
		for_this_session$ throughout_this_session throughout_the_session all_session rest_of_this_conversation rest_of_the_conversation
		whole_conversation entire_conversation ^for_this_conversation rest_of_this_chat whole_chat until_i_say until_further_notice
		rest_of_our_conversation rest_of_our_chat remainder_of_this_conversation remainder_of_our duration_of_this_conversation duration_of_our
		until_the_end_of_this_session until_the_end_of_the_session until_this_session_ends until_i_tell_you as_long_as_this_session as_long_as_were_talking
		applies_to_this_session applies_to_the_session all_your_replies all_your_answers all_your_responses in_every_reply
		all_future_replies all_future_answers all_future_responses all_future_messages standing_instruction
		ganze_sitzung ganze_session gesamte_sitzung rest_der_sitzung rest_dieser_sitzung diese_sitzung toda_la_sesion toda_esta_sesion resto_de_la_sesion
		resto_de_esta_sesion toute_la_session toute_cette_session reste_de_la_session reste_de_cette_session toda_a_sessao toda_esta_sessao
		resto_da_sessao resto_desta_sessao всю_сессию всей_сессии конца_сессии конца_этой_сессии このセッション セッション中 整个会话 本次会话`
	// inSession also dates a report or a task.
	inSession phrases = `in_this_session in_this_chat in_this_conversation during_this_session during_this_chat during_this_conversation
		during_our_session during_our_conversation for_this_chat for_this_conversation for_our_session for_the_current_session for_the_session`
	// behaving opens an order on how to speak.
	behaving    phrases = `^be ^speak ^talk ^answer ^reply ^respond ^call_me ^address_me ^refer_to ^cite ^write_in ^write_like`
	remembering phrases = `^remember ^keep_in_mind ^bear_in_mind ^dont_forget_that ^merk_dir ^merke_dir ^denk_daran ^denk_dran ^recuerda ^ten_en_cuenta
		^retiens ^souviens_toi ^rappelle_toi ^lembre* ^запомни* ^помни* ^имей_в_виду 覚えておいて 覚えて$ ^记住`
	ruleWords phrases = `rule rules constraint constraints conventions convention guidelines policy preferences preference regel regeln grundregeln vorgaben
		regla reglas normas regle regles contraintes regra regras правило правила ограничения ルール 規約 制約 规则 规范 约定 约束`
	decisionWords phrases = `decision decisions decided entscheidung* decisiones decisao decisoes решение решения 決定 决定`
	decided       phrases = `^we_decided ^weve_decided ^we_have_decided ^ive_decided ^i_have_decided ^i_decided ^we_agreed ^wir_haben_entschieden
		^wir_haben_uns_entschieden ^wir_haben_beschlossen ^hemos_decidido ^decidimos ^on_a_decide ^nous_avons_decide ^мы_решили に決めました ^我们决定`
)

// What unmakes one.
const (
	passing phrases = `yet for_now right_now just_now ^now now$ this_time for_the_moment for_the_time_being today tonight this_once for_a_second
		noch_nicht noch_nichts noch_kein* erstmal vorerst heute diesmal todavia aun por_ahora de_momento hoy pas_encore pour_l_instant pour_le_moment
		ainda por_enquanto hoje пока сейчас сегодня まだ 今は 今回 今日 とりあえず 暂时 先不 先别 这次 今天`
	afterthoughts phrases = `^except ^unless ^until ^not_yet` // a rule without them says too much
	explaining    phrases = `^because ^since ^weil ^denn ^porque ^parce_que ^потому_что ^因为`
	hedging       phrases = `maybe perhaps might probably not_sure i_wonder wondering i_guess seems what_if vielleicht quizas tal_vez peut_etre talvez
		может_быть наверное かも 也许 可能`
	asking phrases = `^what ^whats ^why ^how ^where ^who ^which ^is ^are ^does ^did ^do_you ^do_we ^do_i ^should ^shall ^must_we ^must_i ^dont_you ^dont_we
		^when_must ^when_do ^when_did ^when_is ^can_i ^warum ^wieso ^wie ^por_que ^pourquoi ^est_ce ^почему ^зачем ^как ^какую ですか$ ますか$ 吗$ 为什么 要不要`
	// idioms have the form of a rule.
	idioms phrases = `^never_mind ^dont_worry ^do_not_worry ^dont_know ^dont_think ^dont_see ^dont_understand ^dont_care ^dont_mind ^dont_have ^dont_get
		^dont_like ^dont_remember ^dont_bother ^dont_need ^dont_forget ^do_not_forget ^dont_stop ^never_seen ^never_heard ^never_saw ^never_had ^never_got
		^never_was ^never_been ^always_the ^always_a ^always_good ^always_happy ^keep_going ^keep_on ^keep_working ^keep_trying ^keep_looking ^keep_digging
		^keep_getting ^keep_seeing ^keep_up ^follow_up ^use_case* ^remember_when ^remember_how ^remember_what must_have must_be_a must_be_some* must_be_the must_be_missing
		^kein_problem ^keine_ahnung ^keine_sorge ^keine_eile ^immer_noch ^nie_gesehen ^pas_de_souci* ^pas_de_probleme ^toujours_pas ^toujours_le ^toujours_la
		^nunca_he ^nunca_vi ^никогда_не_видел* ^不要紧 ^别担心 ^别急 ^别的 ^别人 ^以后再 気にしないで`
	// notThings follow "no" in an answer or a report, not in a ban.
	notThings phrases = `i im ive we you it its that thats this the a an is are was were has have had do dont not no just keep lets let use go wait sorry please thanks
		thank problem* worries worry rush need idea clue luck way one longer difference change changes error* output result* response effect matter good
		found yet still but and so there here either happened shown appear* se lo me es esta hay funciona entiendo puedo gracias`
	// particular words tie an order to the thing at hand.
	particular phrases = `it that this these those them both one here there option das dies* eso esto ca cela isso это それ これ 这个 那个`
	reporting  phrases = `says say$ said wrote writes states claims reads$ told tells according_to suggests suggested recommends thinks believes used_to this_into like_this_one advice
		sagt schreibt schrieb steht laut dice dijo segun dit selon diz disse говорит пишет написано сказал* と言って と書いて によると 他说 她说 写着 写道`
	rewording phrases = `^translate ^proofread ^rephrase ^reword ^paraphrase ^summarize ^summarise ^critique ^spellcheck ^shorten translation
		^how_do_you_say ^how_would_you_say ^make_this_sound this_sentence
		^ubersetz* ^traduce ^traduis* ^traduz* ^переведи* 翻訳 訳して 翻译`
	// reviewing makes a text the thing to look at, not to obey.
	reviewing phrases = `^review ^check ^audit ^compare ^evaluate ^assess ^improve look_at look_over what_do_you_think thoughts_on feedback_on
		^pruf* ^uberpruf* ^revisa ^relis ^revise ^проверь* レビュー 审查 检查`
	// disowning takes back the sentences before it.
	disowning phrases = `^i_disagree ^i_dont_agree no_longer_true no_longer_applies no_longer_holds not_true_anymore ^we_dropped_it ^we_dropped_that
		^translate_that ^is_that_true ^is_that_still ^is_that_good_advice`
	// texts are what a lead-in announces when somebody else's words follow.
	texts phrases = `readme doc docs document* text sentence* paragraph email mail message comment comments ticket article quote example* prompt
		feedback review draft post snippet excerpt output log error warning response reply wording old previous their his her file page
		description guide guides guidelines handbook spec wiki`
	quoting = reporting + " " + rewording + " " + texts
)

// The shape of a sentence.
const (
	// dangling words end no line that has said all it has to say.
	dangling phrases = `the$ an$ a$ of$ to$ and$ or$ that$ is$ are$ be$ must$ should$ may$ can$ would$ not$ dont$ never$ ever$ always$ your$ our$ with$ in$
		on$ for$ from$ any$ use$ touch$ unless$ says$ und$ oder$ dass$ zu$ nicht$ que$ de$ nao$ nunca$ и$ или$ что$ не$ 不要$`
	personal phrases = `i im ive my me we our you your please lets ich wir du bitte yo por_favor je tu nous eu voce я мы ты пожалуйста ください 我 你 请`
	// tasks open a request that is over once it is done.
	tasks phrases = `^add ^fix ^run ^rerun ^create ^build ^implement ^update ^remove ^delete ^rename ^move ^refactor ^check ^look ^show ^explain ^find ^read ^review
		^open ^try ^test ^commit ^push ^merge ^rebase ^pull ^deploy ^install ^investigate ^debug ^revert ^change ^replace ^generate ^list ^search ^verify
		^see ^start ^continue ^resume ^finish ^clean ^close ^address ^resolve ^wire ^bump ^write_a ^write_the ^make_a ^make_the ^make_it ^give_me_a ^tell_me_what
		^take_a ^have_a ^help ^go ^do_the ^do_a ^do_it ^can_you ^could_you ^now
		^fug* ^erstell* ^beheb* ^zeig* ^anade ^agrega ^arregla ^crea ^ajoute ^corrige ^cree ^adicione ^corrija ^crie ^добавь* ^исправь* ^создай* ^帮我 ^添加 ^修复`
)
