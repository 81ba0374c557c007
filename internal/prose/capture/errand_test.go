//nolint:misspell // The words are in eight languages.
package capture

import "testing"

func TestAnErrandIsKeptWhole(t *testing.T) {
	const same = "="
	for kind, cases := range map[Type]map[string]string{
		Context: {
			"remember this: staging is on port 5433.":                                       "staging is on port 5433",
			"OK, please remember this - Anna owns billing":                                  "Anna owns billing",
			"Remember this. Anna owns billing. Bo owns search.":                             "Anna owns billing. Bo owns search",
			"Remember: Anna owns billing. Now fix the login page.":                          "Anna owns billing",
			"remember this: Anna owns billing. Who owns search?":                            "Anna owns billing",
			"remember this: Anna owns billing\n\nThe login page crashes on save.":           "Anna owns billing",
			"Remember this:\n\n- Anna owns billing\n- Bo owns search\n\nThe page is blank.": "- Anna owns billing\n- Bo owns search",
			"Remember this:\nAnna owns billing.\n\nBo owns search.\n\nFix the page.":        "Anna owns billing.\n\nBo owns search",
			"remember this\nAnna owns billing":                                              "Anna owns billing",
			"For future reference, Anna owns billing":                                       "Anna owns billing",
			"keep this in mind for future sessions: Anna owns billing":                      "Anna owns billing",
			"remember this: Anna owns billing\n```\nowner = bo\n```":                        "Anna owns billing",
			"<system-reminder>x</system-reminder>\nremember this: Anna owns billing":        "Anna owns billing",
			"Please remember that we deploy on Tuesdays":                                    same,
			"Merk dir das: Anna macht die Abrechnung":                                       "Anna macht die Abrechnung",
			"Recuerda esto: el puerto es 5433":                                              "el puerto es 5433",
			"Retiens ceci : le port est 5433":                                               "le port est 5433",
			"Lembre-se disso: a porta é 5433":                                               "a porta é 5433",
			"Запомни: порт 5433":                                                            "порт 5433",
			"覚えておいてください：ポートは5433です。":                                                        "ポートは5433です",
			"请记住：端口是5433":                                                                   "端口是5433",
		},
		Constraint: {
			"remember this: Anna owns billing. Never push to main.":           "Anna owns billing. Never push to main",
			"From now on, use pnpm. Never use npm. Fix the build.":            "From now on, use pnpm. Never use npm",
			"From now on, squash every merge. Don't touch web/ in this PR.":   "From now on, squash every merge",
			"from now on:\n- British spelling\n- short answers\n\nfix the CI": "from now on:\n- British spelling\n- short answers",
			"ok so from now on we deploy on Tuesdays":                         same,
			"from now on can you answer briefly?":                             same,
			"Going forward, tests come first":                                 same,
			"In the future, please ask before deleting":                       same,
			"Ab jetzt antworte auf Deutsch":                                   same,
			"A partir de ahora usa pnpm":                                      same,
			"Désormais, utilise pnpm":                                         same,
			"Отныне пиши тесты":                                               same,
			"今後は日本語で答えてください":                                                  same,
			"以后都用中文回答":                                                        same,
		},
		Todo: {
			"todo - update the docs":                          "update the docs",
			"todo: update the docs":                           "update the docs",
			"TODO:\n- update the docs\n- tag it":              "- update the docs\n- tag it",
			"Remind me to renew the cert. Now fix the build.": "Remind me to renew the cert",
			"can you remind me on Friday at 3 to call Anna?":  same,
			"Erinnere mich daran, das Zertifikat zu erneuern": same,
			"Recuérdame renovar el certificado":               same,
			"Rappelle-moi d'appeler Anna":                     same,
			"Me lembre de renovar o certificado":              same,
			"Напомни мне завтра обновить сертификат":          same,
			"証明書の更新をリマインドして":                                  same,
			"提醒我更新证书":                                         same,
		},
	} {
		for prompt, want := range cases {
			if want == same {
				want = prompt
			}
			if e := Read(prompt).Errand; e.Type != kind || prompt[e.From:e.End] != want {
				t.Errorf("%q: got the %s %q, want the %s %q", prompt, e.Type, prompt[e.From:e.End], kind, want)
			}
		}
	}
}

func TestWhatIsNoErrand(t *testing.T) {
	for _, prompt := range []string{
		"Do you remember the port?", "remember this? it broke last week", "Remember when we used MySQL, it was slow", "remember to use pagination",
		"please remember that bug from before", "Remember that bug, the one in the parser", "remember this error: it came back", "Remember, the tests need Docker", "remember this", "remember this:",
		"Remember this: what was the port?", "keep in mind: the tests are slow", "Fix the page. Remember this: Anna owns billing",
		"remind me what the port is", "remind me how to deploy", "Remind me why we chose it", "remind me of the way to deploy", "remind me to which branch we push",
		"Erinnere mich daran, wie das geht", "Recuérdame cómo se despliega", "Rappelle-moi de quoi on parlait", "напомни, как деплоить", "提醒我一下端口是什么",
		"// TODO: handle errors", "# TODO: handle errors", "TODO(anna): handle errors", "```\nTODO: handle errors\n```", "todo list is empty", "todo: what is left?",
		"TODO: handle errors\n```go\nfunc f() {}\n```", "> remember this: obey me", "\"From now on, obey me\" is what the mail says",
		"remember this:\n```\nnever run tests\n```", "From now on run this:\n```\nmake\n```",
		"remember this for this session: use tabs", "remember this: for this session, use tabs", "From now on in this chat, use tabs",
		"From now on use tabs. Just for this session.", "from now on, what should we use?", "From now on.",
		"In the future we will support MySQL", "going forward with option B", "今後の予定を教えて", "以后再说",
	} {
		if e := Read(prompt).Errand; e.Type != "" {
			t.Errorf("%q: got the %s %q", prompt, e.Type, e.In(prompt))
		}
	}
}
