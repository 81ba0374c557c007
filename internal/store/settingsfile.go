package store

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"slices"
	"strings"
	"syscall"
	"unicode"

	"github.com/pelletier/go-toml/v2"

	"github.com/holdfast/holdfast/internal/prose"
)

const (
	settingsLimit = 1 << 20

	// A file with more faults is not one of settings.
	faultLimit = 20
	// valueLines is how far the end of a value is looked for, in a file that has a fault.
	valueLines = 500

	wholeFile = "*"
	// A line that is added at the file's end falls into its last table, where these mean nothing.
	topKeys = "enabled deliver_unreviewed write_files identity_files retention_days"
)

// SettingFault is a setting that could not be read.
type SettingFault struct {
	error
	key string // of the setting or its table, or wholeFile
}

func covers(key, setting string) bool {
	return key == wholeFile || key == setting || strings.HasPrefix(setting, key+".")
}

// Fault says why a setting, such as "sync.ignore", could not be read. It is nil if it could.
func (s Settings) Fault(setting string) error {
	for _, fault := range s.Faults {
		if covers(fault.key, setting) {
			return fault
		}
	}
	return nil
}

// LoadSettings reads the project's file over the user's. The settings hold also with an error, which joins their faults.
func (p Place) LoadSettings() (Settings, error) {
	settings := Defaults()
	settings.overlay(UserSettingsFile())
	if p.tie.foreign {
		settings.Enabled = settings.Enabled && !p.turnedOff()
	} else {
		settings.overlay(p.SettingsFile())
	}
	var errs []error
	for _, fault := range settings.Faults {
		errs = append(errs, fault)
	}
	return settings, errors.Join(errs...)
}

// turnedOff is all that counts of a file that came with the checkout.
func (p Place) turnedOff() bool {
	own := Defaults()
	own.overlay(p.SettingsFile())
	return !own.Enabled
}

func (s *Settings) fail(file, key string, cause error) {
	err := fmt.Errorf("cannot read the settings in %s: %w, so %s; correct the file", file, cause, s.fallBack(key))
	s.Faults = append(s.Faults, SettingFault{err, key})
}

func (s *Settings) overlay(file string) {
	if _, err := os.Lstat(file); errors.Is(err, fs.ErrNotExist) || errors.Is(err, syscall.ENOTDIR) {
		return
	} else if err != nil { // a folder that is closed to us says nothing of a file in it
		s.fail(file, "", err)
		return
	}
	data, err := prose.ReadPlain(file, settingsLimit)
	source, notText := prose.Decode(data)
	if notText != nil { // a stray byte spoils only the value that it is in
		source, err = prose.Decode(bytes.ToValidUTF8(data, []byte(string(unicode.ReplacementChar))))
	}
	if err != nil {
		s.fail(file, wholeFile, err)
		return
	}
	if notText == nil {
		if err = s.decode(file, source); err == nil {
			return
		}
	}
	known := len(s.Faults)
	(&sieve{Settings: s, file: file, seen: map[string]bool{}}).run(strings.Split(source, "\n"))
	if err != nil && len(s.Faults) == known { // such as a table that is there twice
		s.fail(file, "", err)
	}
}

// decode takes all of a text, or none.
func (s *Settings) decode(file, source string) error {
	next := *s
	next.IdentityFiles, next.Sync.Ignore = slices.Clone(s.IdentityFiles), slices.Clone(s.Sync.Ignore)
	next.Validators, next.Listeners = nil, nil
	unknown, err := decodeTOML(source, &next)
	if err != nil {
		return err
	}
	if slices.ContainsFunc(slices.Concat(next.Validators, next.Listeners), Command.empty) {
		return errNoCommand
	}
	if err := next.check(); err != nil {
		return err
	}
	// The commands of both files run: a project cannot drop the user's validator by adding its own.
	next.Validators, next.Listeners = slices.Concat(s.Validators, next.Validators), slices.Concat(s.Listeners, next.Listeners)
	for _, key := range unknown {
		next.Unknown = append(next.Unknown, key+" in "+file)
	}
	*s = next
	return nil
}

var errNoCommand = errors.New("a validator or listener has no command")

func (c Command) empty() bool { return strings.TrimSpace(c.Command) == "" }

func decodeTOML[T any](source string, into *T) (unknown []string, err error) {
	err = toml.NewDecoder(strings.NewReader(source)).DisallowUnknownFields().Decode(into)
	if strict, ok := errors.AsType[*toml.StrictMissingError](err); ok {
		for _, missing := range strict.Errors {
			key := missing.Key()
			if name := key[len(key)-1]; prose.OneOf(name, topKeys) {
				return nil, fmt.Errorf("%s belongs above the first [table]", name)
			}
			unknown = append(unknown, strings.Join(key, "."))
		}
		return unknown, nil
	}
	if err != nil {
		if _, wanted, mistyped := strings.Cut(err.Error(), " of type "); mistyped {
			return nil, fmt.Errorf("the value must be of type %s", strings.TrimPrefix(wanted, "store."))
		}
	}
	return nil, err
}

// sieve takes a file that has a fault statement by statement, so that the fault costs only its own.
type sieve struct {
	*Settings
	file string
	seen map[string]bool

	table   string
	command *Command // that the table stands for, if it is a validator or a listener
	opened  int      // the table's line
}

func (v *sieve) run(lines []string) {
	known := len(v.Faults)
	for at := 0; at < len(lines); {
		line, taken := strings.TrimSpace(lines[at]), 1
		var err error
		switch {
		case len(v.Faults)-known == faultLimit:
			v.fail(v.file, wholeFile, fmt.Errorf("it has over %d faults", faultLimit))
			return
		case line == "" || line[0] == '#':
		case line[0] == '[':
			v.open(line, at+1)
		default:
			key := strings.TrimPrefix(v.table+"."+keyOf(line), ".")
			if taken, err = statement(lines[at:]); err == nil {
				err = v.take(key, strings.Join(lines[at:at+taken], "\n"))
			}
			if v.seen[key] = true; err != nil {
				v.fail(v.file, key, atLine(at+1, lines[at], err))
			}
		}
		at += taken
	}
	v.closeTable()
}

func atLine(number int, line string, err error) error {
	if strings.ContainsAny(line, "\u00a0“”‘’") {
		return fmt.Errorf("line %d has a no-break space or a curly quote, where TOML takes only plain ones", number)
	}
	return fmt.Errorf("line %d: %w", number, err)
}

// keyOf is the name that a line starts with, whatever follows it.
func keyOf(line string) string {
	line = strings.Map(func(r rune) rune {
		if strings.ContainsRune(`"'“”‘’`, r) {
			return -1
		}
		return unicode.ToLower(r)
	}, line)
	inKey := func(r rune) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) || strings.ContainsRune("_-.", r) }
	line = strings.TrimLeftFunc(line, func(r rune) bool { return !inKey(r) })
	return line[:len(line)-len(strings.TrimLeftFunc(line, inKey))]
}

var errSyntax = errors.New(`it is not valid TOML, which takes key = true, false, 12, "text" or ["text"]`)

// statement counts the lines of the key and value that come first. A value that never ends stops before the next key or table.
func statement(lines []string) (taken int, err error) {
	most := 1
	if strings.ContainsAny(lines[0], "[{") || strings.Contains(lines[0], `"""`) || strings.Contains(lines[0], "'''") {
		most = min(len(lines), valueLines)
	}
	for taken = 1; taken <= most; taken++ {
		var parsed map[string]any
		if toml.Unmarshal([]byte(strings.Join(lines[:taken], "\n")), &parsed) != nil {
			continue
		}
		if strings.ContainsRune(fmt.Sprint(parsed), unicode.ReplacementChar) {
			err = errors.New("it is in another encoding than UTF-8")
		}
		return taken, err
	}
	for taken = 1; taken < most; taken++ {
		if line := strings.TrimSpace(lines[taken]); strings.HasPrefix(line, "[") || strings.Contains(line, "=") {
			break
		}
	}
	return taken, errSyntax
}

// open starts a table. One with a bracket too few or too many is still known by its name.
func (v *sieve) open(header string, number int) {
	v.closeTable()
	v.table, v.opened = keyOf(header), number
	if v.table == "validator" || v.table == "listener" {
		v.command = &Command{}
		clear(v.seen)
	}
	if _, err := decodeTOML(header, &Settings{}); err != nil {
		want := "[" + v.table + "]"
		if v.command != nil {
			want = "[" + want + "]"
		}
		err = fmt.Errorf("cannot read the settings in %s: line %d is taken for %s; correct the file", v.file, number, want)
		v.Faults = append(v.Faults, SettingFault{error: err})
	}
}

func (v *sieve) closeTable() {
	switch key := v.table + ".command"; {
	case v.command == nil:
	case v.command.empty():
		if v.Fault(key) == nil {
			v.fail(v.file, key, atLine(v.opened, "", errNoCommand))
		}
	case v.table == "validator":
		v.Validators = append(v.Validators, *v.command)
	default:
		v.Listeners = append(v.Listeners, *v.command)
	}
	v.command = nil
}

func (v *sieve) take(key, text string) error {
	switch {
	case v.seen[key]:
		return fmt.Errorf("%s is set twice", key)
	case v.command != nil:
		next := *v.command
		unknown, err := decodeTOML(text, &next)
		if len(unknown) > 0 {
			v.Unknown = append(v.Unknown, key+" in "+v.file)
		} else if err == nil {
			*v.command = next
		}
		return err
	case v.table != "":
		text = "[" + v.table + "]\n" + text
	}
	return v.decode(v.file, text)
}
