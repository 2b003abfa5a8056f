package program

import (
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"
)

func TestSplit(t *testing.T) {
	for line, want := range map[string][]string{
		"  python3\tplayer.py  3\n":        {"python3", "player.py", "3"},
		`run "my file" 'a "b"' c' 'd ""`:   {"run", "my file", `a "b"`, "c d", ""},
		`run my\ file "say \"hi\"" it\'s`:  {"run", "my file", `say "hi"`, "it's"},
		`C:\R\Rscript.exe "\\lab\a b.R"`:   {`C:\R\Rscript.exe`, `\\lab\a b.R`},
		`run $HOME *.py ; rm x | y 'é\' >`: {"run", "$HOME", "*.py", ";", "rm", "x", "|", "y", `é\`, ">"},
	} {
		if got, err := Split(line); err != nil || !slices.Equal(got, want) {
			t.Errorf("%s: got %q, %v; want %q", line, got, err, want)
		}
	}
	for line, want := range map[string]string{" ": "names no program", `"" x`: "names no program", `run "a`: "never closed"} {
		if _, err := Split(line); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %q", line, err, want)
		}
	}
}

func TestAPathIsFoundFromTheFolderInWhichItRuns(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("needs a file that its mode makes executable")
	}
	dir := t.TempDir()
	if err := os.WriteFile(filepath.Join(dir, "player"), nil, 0o755); err != nil {
		t.Fatal(err)
	}
	if cmd, err := Find("./player 3", dir); err != nil || cmd.Path != filepath.Join(dir, "player") || cmd.Dir != dir {
		t.Errorf("got %v, %v", cmd, err)
	}
	if _, err := Find("./player 3", ""); err == nil || !strings.Contains(err.Error(), `"./player" can't be run`) {
		t.Errorf("got %v", err)
	}
}

func TestTheVersionFollowsTheCodeAlone(t *testing.T) {
	dir := t.TempDir()
	write := func(name, content string) {
		if err := os.WriteFile(filepath.Join(dir, name), []byte(content), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	for _, c := range []struct {
		line, edited string
		changes      bool
	}{
		{"python3 -u 'my player.py' log.txt", "my player.py", true},
		{"python3 -u 'my player.py' log.txt", "log.txt", false},
		{"./player --fast", "player", true},
		{"./player 'my player.py'", "my player.py", true},
		{"player --fast", "player", false}, // the program is the one on the PATH
	} {
		for _, name := range []string{"my player.py", "log.txt", "player"} {
			write(name, "old")
		}
		before := Version(c.line, dir)
		if write(c.edited, "new"); (Version(c.line, dir) != before) != c.changes {
			t.Errorf("%s: after %s was edited, the version went from %q to %q", c.line, c.edited, before, Version(c.line, dir))
		}
	}
}
