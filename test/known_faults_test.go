package test

import (
	"path/filepath"
	"strings"
	"testing"

	"github.com/pelletier/go-toml/v2"

	"github.com/holdfast/holdfast/internal/trial"
)

// knownFaults are what users of memory tools, hook installers and chained logs
// have run into, each with the tests that keep it out of the built binary.
var knownFaults = [30]struct{ fault, tests string }{
	{"a hook waits for a stdin that never closes", "TestHookDoesNotWaitForStdinToClose"},
	{"a hook blocks the compaction of a full context", "TestCompactionIsNeverBlocked TestCodexOutputIsStrictAtEveryEvent"},
	{"a bad transcript at Stop starts another turn", "TestStopStartsNoTurnWhateverTheTranscript TestTranscriptThatIsAPipeDoesNotHangTheHook TestHookExitsZeroOnAnyInput"},
	{"idle servers or a held lock stall a hook", "TestLockedStoreSpoolsTellsOnceAndStillDelivers"},

	{"linked settings are replaced by a file", "TestLinkedSettingsStayLinksAndKeepTheirMode"},
	{"installing or uninstalling takes the user's hooks", "TestUninstallRemovesOnlyOurCommandsFromASharedGroup TestCodexSetupAppendsAndGivesBackEveryByte"},
	{"settings lose comments, get a table twice, or count as empty", "TestUninstallGivesBackTheOriginalBytes TestATableOfOursIsNeverDoubled TestAFileThatCannotBeUsedStopsEverything"},
	{"a lone marker makes a later write erase the user's text", "TestDamagedMarkersAreRefusedByLine"},

	{"memory over the host's cap arrives as a preview", "TestTwoHundredRulesAllArriveOnce TestFullBriefKeepsTheCorrectionAndNamesWhatIsLeftOut"},
	{"the installed hooks deliver nothing after a compaction", `TestTheInstalledHooksDeliverAtEverySource TestCodexInstalledHooksAnswerEverySource
		TestGeminiInstalledHooksRestoreTheRules TestOpencodeRestoresOnceWithBothPlugins TestOpenclawRestoresAtEachBoundary
		TestCursorAnswersOnceWhateverIsInstalled TestCopilotKeepsRulesThroughCompactions TestKimiKeepsRulesFromThePromptAfterACompaction`},

	{"a worktree lacks the memory, or a namesake has it", "TestWorktreesAndSubfoldersShareAStoreAndNamesakesDoNot"},
	{"a write goes to the newest session, not the caller", "TestToolCallLandsInTheCallingSession TestClaudeWritesToTheCallingSession TestGeminiAddsTheSessionToOurTools"},

	{"two servers lose each other's writes", "TestTwoServersLoseNoWrites TestRacingWritersOnAFreshStoreLoseNothing"},
	{"a torn write spoils the others", "TestTornWriteLeavesEarlierEventsAndIsNoEdit TestSpooledWriteAppliesOnceAndATornOneHoldsUpNothing"},
	{"a long value is shortened and called saved", "TestValueIsStoredWholeOrRefused"},

	{"a superseded or expired fact is delivered", "TestOnlyCurrentKnowledgeIsEverDelivered TestSearchGivesOnlyWhatIsCurrent"},
	{"a full budget drops the correction", "TestFullBriefKeepsTheCorrectionAndNamesWhatIsLeftOut"},

	{"injected text comes back as new memory", "TestOurOwnTextComingBackAddsNothing TestOurOwnBlockInATranscriptProposesNothing"},
	{"the host's notes count as the user's words", "TestOnlyTheUsersOwnWordsAreTheUsers TestImportKeepsTrueAuthors"},
	{"every prompt injects the same block", "TestPromptsBringOnlyChanges"},

	{"a secret in a prompt reaches a file", "TestSecretsReachNoFile"},
	{"purged text stays in an index or a free page", "TestPurgeLeavesNoByteInAnyFile"},

	{"a rule is in context and is broken all the same", "TestDeliveryIsNotEnforcementButAGuardIs TestEverySpellingIsJudgedRightByTheHook TestLengthGetsNothingPastAGuard"},
	{"punctuation or Chinese breaks a search", "TestNoQueryIsASyntaxError"},

	{"a shell splits or unescapes the binary's path", "TestInstalledCommandsSurviveTheShell"},
	{"a byte order mark on stdin loses the prompt", "TestByteOrderMarkOnStdinIsIgnored"},
	{"a file with CRLF gets a second block or mixed line ends", "TestPromotionKeepsLineEndsAndLinksAndCanBeUndone TestInstructionsAsPeopleSaveThem"},
	{"a huge line ends the reading of a transcript", "TestImportReadsPastAHugeLine TestATranscriptsLineOverTheLimitIsSkippedUnderAMemoryCap"},

	{"a cut or deleted record still verifies", "TestVerifyFindsEachKindOfDamage TestDeletedStoreFailsVerifyUntilAPersonAcceptsIt"},
	{"a moved binary silences the hooks unnoticed", "TestDoctorNamesADeadCommandAndItsRepairWorks"},
}

func TestEachKnownFaultHasItsTests(t *testing.T) {
	p := trial.NewFolder(t)
	var sources strings.Builder
	for _, pattern := range []string{"test/*_test.go", "test/*/*_test.go", "e2e/*_test.go"} {
		files, err := filepath.Glob(filepath.Join(trial.Root(), pattern))
		p.Must(err)
		for _, file := range files {
			sources.WriteString(p.Read(file))
		}
	}
	for i, known := range knownFaults {
		if known.tests == "" {
			t.Errorf("fault %d has no test", i+1)
		}
		for name := range strings.FieldsSeq(known.tests) {
			if !strings.Contains(sources.String(), "\nfunc "+name+"(t *testing.T)") {
				t.Errorf("%s is gone, so this may come back: %s", name, known.fault)
			}
		}
	}
}

func TestATableOfOursIsNeverDoubled(t *testing.T) {
	const prose = "notes = \"\"\"\n[mcp_servers.holdfast]\ncommand = 'in a string'\n\"\"\"\n"
	for name, content := range map[string]string{
		"only in a string":  prose,
		"the parent table":  prose + "[mcp_servers]\nother = { command = 'other' } # mine\n",
		"ours from before":  prose + "[mcp_servers.holdfast]\ncommand = '/old/holdfast'\nargs = ['mcp']\nstartup_timeout_sec = 30 # mine\n",
		"with a quoted key": prose + "[ mcp_servers . \"holdfast\" ]\ncommand = '/old/holdfast'\nargs = ['mcp'] # mine\n",
	} {
		t.Run(name, func(t *testing.T) {
			p := trial.New(t)
			p.Write(".codex/config.toml", content)
			p.OK("init", "--host", "codex")
			edited := p.Read(".codex/config.toml")
			var settings struct {
				Servers map[string]struct{ Command string } `toml:"mcp_servers"`
			}
			p.Must(toml.Unmarshal([]byte(edited), &settings)) // it refuses a doubled table
			equal(t, "our command", settings.Servers["holdfast"].Command, filepath.ToSlash(trial.Binary()))
			trial.Contains(t, edited, prose)
			equal(t, "comments", strings.Count(edited, "# mine"), strings.Count(content, "# mine"))
			trial.Contains(t, p.OK("init", "--host", "codex"), "Nothing to change")
		})
	}
	for _, inline := range []string{"mcp_servers = { other = { command = 'other' } }\n", "notes = \"\"\"never closed\n"} {
		p := trial.New(t)
		p.Write(".codex/config.toml", inline)
		before := userFiles(p)
		trial.Contains(t, p.Exits(1, "init", "--host", "codex").Stderr, "config.toml")
		sameFiles(p, before)
	}
}
