package forbid

import (
	"strings"
	"sync"
)

// A role is what a phrase does in a prohibition. The letters spell [forms].
const (
	negation  = 'N'
	change    = 'V' // a verb that forbids changing
	read      = 'R'
	run       = 'U' // run; every verb becomes V in a clause's form
	use       = 'S'
	remove    = 'D'
	partial   = 'P' // a verb such as commit, which counts only beside another
	offLimits = 'O'
	leave     = 'L'
	alone     = 'A'
	literal   = 'X'
	option    = 'F' // --dry-run, CI=1
	pronoun   = 'I'
	joiner    = '&'
	comma     = ','
	boundary  = ';' // ends a clause
	reason    = ':' // ends a clause, and what follows sets no condition
	stop      = '.'
	doubt     = '?' // voids its sentence: a question, or what someone says
	condition = 'C' // opens words that forbid nothing themselves: "unless I say so"
	until     = 'Z' // a condition for the moment
	moment    = 'M' // "for now"
	askFirst  = 'Q' // a negation that the person's yes lifts
	exception = 'E'
	place     = '@' // narrows a rule: "in production, ..."
	present   = 'T' // with its noun it narrows nothing: "in this PR"
	copula    = '='
	filler    = '_'
	unknown   = 'w'

	// maxPhrase is the most words, or Chinese and Japanese characters, in a phrase.
	maxPhrase = 7
)

// sharedLexicon is built when it is first needed.
var sharedLexicon = sync.OnceValue(lexicon)

// lexicon maps phrases, without their spaces, to roles. Each list has English,
// German, Spanish, French, Portuguese, Russian, Japanese and Chinese, in that order.
// The negations of one word are [prose.Prohibitions].
//
//nolint:misspell // not all of it is English
func lexicon() map[string]byte {
	roles := make(map[string]byte, 1024)
	add := func(role byte, phrases string) {
		for phrase := range strings.SplitSeq(strings.ReplaceAll(phrases, " ", ""), "|") {
			roles[phrase] = role
		}
	}
	add(negation, "do not|must not|should not|may not|shall not|"+
		"must never|should never|just don't|avoid|stop|no more|"+
		"not allowed to|are not allowed to|you're not allowed to|under no circumstances|i don't want you to|"+
		"auf keinen fall|ne pas|ne jamais|"+
		"ないで|ない|な|しないで|しない|禁止|てはいけない|てはいけません|してはいけない|してはいけません|"+
		"不要|别|不得|请勿|不许|不准|严禁|切勿")
	add(change, "touch|touching|touched|edit|editing|edited|edits to|modify|modifying|modified|change|changing|changed|changes to|"+
		"changes in|make changes to|make changes in|make any changes to|write to|write in|write into|alter|overwrite|mess with|"+
		"fass|fasse|anfassen|ändere|ändern|verändere|verändern|bearbeite|bearbeiten|änderungen an|"+
		"toques|tocar|toque|modifiques|modificar|modifique|edites|editar|edite|cambies|cambiar|"+
		"touchez|toucher|touche|modifie|modifiez|modifier|mexa|mexer|altere|alterar|"+
		"трогай|трогайте|трогать|меняй|меняйте|менять|изменяй|изменять|редактируй|редактировать|"+
		"触ら|触る|触れ|触っ|変更|編集|いじら|修改|改|动|改动|碰|编辑|更改")
	add(read, "read|reading|open|opening|opened|look at|look in|look into|cat|print|view|access|"+
		"lies|lesen|öffne|öffnen|leas|leer|abras|lis|lisez|lire|leia|ler|читай|читайте|читать|открывай|読ま|読む|開か|读取|读|查看|打开")
	add(run, "run|running|execute|executing|executed|invoke|führe|führ|ausführen|ausgeführt|ejecutes|ejecutar|ejecute|corras|"+
		"lance|lancez|lancer|exécute|exécutez|exécuter|rode|rodar|executar|запускай|запускайте|запускать|выполняй|выполнять|"+
		"実行|运行|执行")
	add(use, "use|using|used|call|do|benutze|benutzen|verwende|verwenden|nutze|uses|usar|utilices|utilise|utilisez|utiliser|"+
		"используй|используйте|использовать|делай|使わ|使う|使用|用")
	add(unknown, "don't stop|do not stop|never stop|don't avoid|do not avoid") // two noes
	add(unknown, "after each|after every|before each|before every")            // how often, not whether
	add(remove, "delete|deleting|deleted|remove|removing|removed|erase|wipe|rename|renaming|renamed|move|moving|moved|"+
		"lösche|lösch|löschen|entferne|entfernen|borres|borrar|elimines|eliminar|supprime|supprimez|supprimer|apague|apagar|remova|"+
		"удаляй|удаляйте|удалять|削除|消さ|删除|删")
	add(partial, "create|commit|committing|write|push|pushing|merge|merging|deploy|deploying|publish|publishing")
	add(offLimits, "off limits|off-limits|is off limits|is off-limits|are off limits|are off-limits|is strictly off limits|is forbidden|are forbidden|"+
		"is banned|are banned|is prohibited|is not allowed|are not allowed|hands off|stay out of|keep out of|stay away from|"+
		"ist tabu|ist verboten|finger weg von|está prohibido|est interdit|é proibido|запрещено")
	add(leave, "leave|keep|lass|lasse|deja|laisse|deixe")
	add(alone, "alone|untouched|unchanged|as is|as it is|in ruhe|en paz|tranquille|em paz")
	add(pronoun, "it|that command|this command|that file|this file")
	add(joiner, "and|or|nor|und|oder|y|o|ni|et|ou|e|nem|и|или|と|や|和|或|或者")
	add(comma, ",|，|、")
	add(boundary, "but|then|so|instead|aber|sondern|pero|mais|mas|но|(|)|—|–|-|--|:|：")
	add(reason, ";|；|because|cause|cuz|since|as it|as it is|as it's|as that|as this|as they|so that|in case|otherwise|or else|for safety|"+
		"weil|denn|sonst|porque|ya que|parce que|car|sinon|pois|потому что|так как|иначе|因为|否则")
	add(stop, ".|!|。|！|\n")
	add(doubt, "?|？|¿|said|says|say|場合|なら|ずに|吗") // Japanese puts a condition before its mark
	add(condition, "if|even if|unless|when|whenever|while|once|even when|without|before|after|during|except if|except when|"+
		"wenn|ohne|falls|bevor|si|sin|cuando|sans|sauf si|quand|se|sem|если|без|如果|除非")
	add(until, "until|till|til|as long as|bis|solange|hasta|mientras|jusqu'à|jusqu à|tant que|até|enquanto|до|直到")
	add(moment, "yet|just yet|for now|right now|just now|today|tonight|this time|at the moment|for the moment|for the time being|for today|not yet|"+
		"at this point|at this stage|at this time|in this step|for this step|in this turn|this turn|in this pass|this round|in this phase|"+
		"noch|erstmal|vorerst|heute|diesmal|todavía|aún|por ahora|de momento|hoy|encore|pour l'instant|pour l instant|pour le moment|"+
		"ainda|por enquanto|hoje|пока|сейчас|сегодня|まだ|今は|今回|今日|とりあえず|まで|までは|暂时|先|这次|今天|之前")
	add(askFirst, "ask before|ask me before|ask first before|ask me first before|ask us before|check with me before|confirm with me before|"+
		"always ask before|always ask me before|always check with me before|confirm before|ask for permission before|ask for confirmation before|ask permission before|get my approval before|get approval before|"+
		"frag mich bevor|pregúntame antes de|demande-moi avant de|pergunte antes de")
	add(unknown, "my ok|my okay|with me") // each is one of consents
	add(exception, "except|other than|apart from|but only|but not|at least|only in|only on|only if|only when|"+
		"it's fine|it is fine|that's fine|it's ok|it is ok|it's okay|it is okay|"+
		"außer|salvo|sauf|exceto|кроме")
	add(place, "in|on|for|inside|under|within")
	add(present, "in this|on this|for this|as part of this|at this|in the current|on the current|for the current")
	add(copula, "is|are|ist|sind")
	add(filler, "please|pls|you|we|agents|also|ever|again|here|at all|anymore|any more|now|either|make sure|make sure to|"+
		"on your own|by yourself|"+
		"the|a|an|any|my|our|anything in|anything under|anything inside|files in|files under|file in|file under|"+
		"folder|directory|dir|file|files|command|be|yourself|remember|important|note|ok|okay|oh|try to|"+
		"under any circumstances|btw|by the way|fyi|actually|from now on|from here on|going forward|in future|in the future|"+
		"for the rest of this session|for the rest of the session|ab jetzt|ab sofort|a partir de ahora|désormais|a partir de agora|отныне|今後|以后|"+
		"bitte|du|den|die|das|dem|ordner|datei|verzeichnis|befehl|aus|darf|darfst|werden|"+
		"por favor|el|la|los|carpeta|archivo|directorio|comando|pas|à|au|le|dossier|fichier|commande|s il te plaît|"+
		"em|na|pasta|arquivo|пожалуйста|папку|файл|команду|каталог|"+
		"を|は|に|ください|下さい|こと|絶対|です|フォルダ|ファイル|ディレクトリ|请|目录|文件|文件夹|命令|千万|永远|绝对")
	return roles
}

const (
	// programs may be named without backticks, or with a weak verb such as "use".
	programs = "git npm npx pnpm yarn bun pip pip3 poetry conda uv cargo go make docker docker-compose podman kubectl helm " +
		"terraform tofu pulumi aws gcloud az gh rm sudo curl wget ssh scp rsync brew apt apt-get sed chmod chown " +
		"pkill killall printenv psql prisma railway vercel heroku fly pytest gradle mvn rake rails dropdb alembic"
	// The first word after one of taskRunners, or after the "run" of one of packagers, names a task, unless it is one of notTasks.
	taskRunners = "make rake"
	packagers   = "npm pnpm yarn bun"
	notTasks    = "to with from against at by as like twice first commands targets scripts tasks that this which more too so manually"
	// subcommands may follow a program without backticks.
	subcommands = "push pull commit rebase merge reset stash clean checkout restore add tag apply destroy delete install " +
		"uninstall update upgrade publish deploy prune system volume compose down up pr migrate db drop build test variables downgrade " +
		"origin main master"
	// A condition that opens with one of withouts and has one of consents is met by the person's yes.
	withouts = "without unless before exceptif exceptwhen ohne sin sans saufsi sem без"
	consents = "myok myokay withme ask asks asking asked say tell told permission approval approve consent confirmation confirm confirming " +
		"fragen erlaubnis preguntar preguntarme permiso demander perguntar permissão спроса разрешения"
	// afterthoughts open a sentence that goes on with the one before it.
	afterthoughts = "except exceptif exceptwhen unless until notyet"
	// concessions open a condition that takes nothing away.
	concessions = "evenif evenwhen"
	contrasts   = "but aber pero mais mas но"
	// extensions make a dotted word a file, where others make it a name in code or a host.
	extensions = "go mod sum js jsx mjs cjs ts tsx json jsonl yml yaml toml lock md txt py rb rs java kt c h cpp cs php sh sql " +
		"html css scss xml ini cfg conf env tf tfvars tfstate proto csv pem key db sqlite gradle vue swift"
)
