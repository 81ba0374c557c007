//nolint:misspell // The words are in eight languages.
package capture

import "strings"

// greetings has all languages at once, since a greeting is too short to show its own. It is spelled as a wordList.
const greetings = `hi hii hello hey heya hiya howdy yo sup greetings gm morning afternoon evening good_morning good_afternoon
	good_evening good_day good_night bye goodbye see_you welcome_back im_back hi_again hello_again hey_again how_are_you
	how_are_you_doing how_are_you_today how_are_you_doing_today how_are_things hows_it_going how_is_it_going whats_up are_you_there
	are_you_still_there you_there still_there anyone_there anybody_there are_you_here are_you_ready hope_youre_well hope_you_are_well
	claude claude_code codex gemini copilot cursor opencode there everyone folks team friend my_friend buddy mate dude man
	hallo moin servus huhu morgen guten_morgen guten_tag guten_abend gruß_dich gruß_gott wie_gehts wie_geht_es_dir wie_geht_es bist_du_da
	hola buenas buenos_dias buen_dia buenas_tardes buenas_noches que_tal como_estas como_va estas_ahi
	salut bonjour bonsoir coucou ca_va comment_ca_va comment_vas_tu comment_allez_vous tu_es_la
	oi ola bom_dia boa_tarde boa_noite e_ai tudo_bem tudo_bom como_vai esta_ai voce_esta_ai
	привет приветствую здравствуй здравствуйте доброе_утро добрый_день добрый_вечер как_дела ты_тут ты_здесь клод
	こんにちは こんばんは おはよう おはようございます やあ もしもし お疲れ様です お疲れさまです 元気ですか お元気ですか さん
	你好 您好 你好吗 你好呀 嗨 哈喽 早 早安 早上好 下午好 晚上好 在吗 你在吗`

// greetingLen returns the length in words of the greeting that starts at words[0], or 0.
func greetingLen(words []word) (length int) {
	phrase := ""
	for i, w := range words {
		if i > 0 && !w.isIdeograph() {
			phrase += "_"
		}
		if phrase += w.text; !strings.Contains(greetings, phrase) {
			break
		}
		if listed(greetings, phrase) {
			length = i + 1
		}
	}
	return length
}
