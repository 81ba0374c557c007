package shell

import (
	"cmp"
	"slices"
	"strings"

	"github.com/holdfast/holdfast/internal/prose"
)

// likeness is the POSIX command that does to files what a cmdlet, or one of cmd.exe's commands, does. Most have none.
func likeness(name string, words []psWord, piped bool) string {
	like, positions := cmdlet(name)
	if like == "" {
		return ""
	}
	p := bind(words, strings.Fields(positions))
	paths := strings.Join(p["path"], " ")
	if paths == "" && piped && prose.OneOf(like, "rm mv cp cat") {
		paths = Listed
	}
	flags := ""
	if p["recurse"] != nil {
		flags += " -r"
	}
	if p["force"] != nil {
		flags += " -f"
	}
	switch {
	case p["whatif"] != nil:
		return ":"
	case like == "rm", like == "mv", like == "cp":
		return like + flags + " " + paths + " " + strings.Join(p["destination"], " ")
	case like == "grep":
		return "grep -e " + cmp.Or(strings.Join(p["pattern"], " -e "), "''") + " " + paths
	case like == "find":
		return "find " + cmp.Or(paths, ".") + findOptions(p)
	case like == "echo":
		return "echo " + spelled(words)
	case like == "touch" && p["name"] != nil:
		return "touch " + cmp.Or(paths, ".") + "/" + p["name"][0]
	}
	return like + " " + paths
}

func findOptions(p parameters) string {
	options := " -mindepth 1"
	if p["recurse"] == nil {
		options += " -maxdepth 1"
	}
	if names := slices.Concat(p["filter"], p["include"]); len(names) > 0 {
		options += ` \( -iname ` + strings.Join(names, " -o -iname ") + ` \)`
	}
	return options
}

// IsCmdlet reports whether [FromPowerShell] knows what a name does.
func IsCmdlet(name string) bool {
	like, _ := cmdlet(name)
	return like != ""
}

// cmdlet gives a name's POSIX program, and the parameters that need no name, in order.
func cmdlet(name string) (like, positions string) {
	switch name {
	case "remove-item", "ri", "rm", "rmdir", "rd", "del", "erase":
		return "rm", "path"
	case "move-item", "mi", "mv", "move", "rename-item", "rni", "ren":
		return "mv", "path destination"
	case "copy-item", "cpi", "cp", "copy":
		return "cp", "path destination"
	case "set-content", "add-content", "ac", "clear-content", "clc", "out-file", "tee-object", "tee", "export-csv":
		return "tee", "path value"
	case "new-item", "ni":
		return "touch", "path"
	case "md", "mkdir":
		return "mkdir", "path"
	case "get-content", "gc", "cat", "type", "import-csv":
		return "cat", "path"
	case "select-string", "sls":
		return "grep", "pattern path"
	case "get-childitem", "gci", "ls", "dir":
		return "find", "path filter"
	case "set-location", "sl", "cd", "chdir", "push-location", "pushd":
		return "cd", "path"
	case "pop-location", "popd":
		return "popd", "path"
	case "write-output", "write-host", "echo":
		return "echo", "value"
	}
	return "", ""
}

// parameters are a cmdlet's values by name. A switch has one that is empty.
type parameters map[string][]string

func bind(words []psWord, positions []string) parameters {
	p := parameters{}
	var unnamed [][]string
	for i := 0; i < len(words); i++ {
		names, valued := parameter(words[i])
		if len(names) > 0 && (!valued || i == len(words)-1) {
			for _, name := range names {
				if !valued {
					p[name] = []string{""}
				}
			}
			continue
		}
		if valued {
			i++
		}
		values := []string{words[i].sh}
		for ; words[i].listed && i+1 < len(words); i++ {
			values = append(values, words[i+1].sh)
		}
		if valued {
			p[names[0]] = values
		} else {
			unnamed = append(unnamed, values)
		}
	}
	for _, values := range unnamed {
		for len(positions) > 1 && p[positions[0]] != nil {
			positions = positions[1:]
		}
		p[positions[0]] = append(p[positions[0]], values...)
	}
	return p
}

// parameter gives the full names that a flag stands for: any start of one will do.
func parameter(w psWord) (names []string, valued bool) {
	const (
		switches = "recurse force whatif"
		values   = "path literalpath filepath destination newname name value pattern filter include exclude encoding itemtype " +
			"erroraction ea totalcount tail head first context depth inputobject"
	)
	flag := strings.ToLower(w.value)
	switch {
	case w.quoted:
		return nil, false
	case prose.OneOf(flag, "-rf -fr"):
		return []string{"recurse", "force"}, false
	case flag == "/s":
		return []string{"recurse"}, false
	case prose.OneOf(flag, "/q /f /y /d"):
		return []string{"force"}, false
	case len(flag) < 2 || flag[0] != '-':
		return nil, false
	}
	for name := range strings.FieldsSeq(switches + " " + values) {
		if !strings.HasPrefix(name, strings.TrimSuffix(flag[1:], ":$true")) {
			continue
		}
		switch name {
		case "literalpath", "filepath":
			name = "path"
		case "newname":
			name = "destination"
		}
		return []string{name}, !prose.OneOf(name, switches)
	}
	return []string{flag}, false
}

// windowsScript is the line that powershell or cmd is given, for a POSIX shell.
func windowsScript(args []string) string {
	start := slices.IndexFunc(args, func(arg string) bool { return prose.OneOf(strings.ToLower(arg), "-c -command /c //c /k") })
	if start < 0 {
		return ""
	}
	return FromPowerShell(strings.Join(args[start+1:], " "))
}
