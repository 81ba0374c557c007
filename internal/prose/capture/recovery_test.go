package capture

import "testing"

func read(prompt string) Resuming { return ReadResuming(prompt, prompt) }

func TestCues(t *testing.T) {
	for want, prompts := range map[Cue][]string{
		Asked: {
			"Where were we?", "ok so where were we", "what were we doing?", "What was I working on yesterday?", "where did we leave off",
			"hi! remind me where we were", "where were we with the billing work?", "what was the last task?", "catch me up",
			"Let's pick up where we left off.", "continue from last session", "Wo waren wir?", "¿Dónde estábamos?", "我们做到哪了？",
			"Where were we? Also, never use ORMs.", "Where are we at?", "what did we do last time",
		},
		GoOn: {
			"continue", "Please continue.", "ok, go on", "keep going", "can you carry on with the task", "resume", "weiter", "继续",
			"continue with the seats table please", "Continue the migration.", "Continue. Never use ORMs.",
		},
		Loss: {
			"<summary>The user was adding seats.</summary> go", "My context was truncated.", "we ran out of context, sorry",
			"This session is being continued from a previous conversation.",
		},
		NoCue: {
			"", "ok", "where were we storing the API keys?", "where is it?", "what were the test results for billing?", "what are you doing?",
			"continue the loop when the row is empty", "add the index, then continue", "resume uploads after a dropped connection",
			"fix the bug where the context is truncated", "<details><summary>Logs</summary></details> render this", "go", "keep it",
			"<task-notification><summary>done</summary></task-notification>", "add a <summary> tag to the page", "what did you do",
		},
	} {
		for _, prompt := range prompts {
			if got := read(prompt).Cue; got != want {
				t.Errorf("%q: cue %d, want %d", prompt, got, want)
			}
		}
	}
	for _, greeting := range []string{"hi Claude,", "hey there", "Hi there, how are you?", "good evening!", "hola,", "Guten Morgen Claude.", "你好，"} {
		if r := read(greeting + " where were we?"); r.Cue != Asked || !r.Only {
			t.Errorf("after %q: %+v", greeting, r)
		}
	}
	if !read("Hi. Where were we?").Only || read("Where were we? Also, never use ORMs.").Only {
		t.Error("Only does not tell a bare question from one with more to say")
	}
}
