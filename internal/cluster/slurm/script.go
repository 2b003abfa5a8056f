package slurm

import (
	_ "embed"
	"slices"
	"strings"
	"text/template"

	"twentyq/internal/cluster/shard"
	"twentyq/internal/fault"
	"twentyq/internal/lazyregexp"
	"twentyq/internal/text"
)

// A Script is what a sharded command needs on a cluster.
type Script struct {
	// Program is twentyq's path, and Folder is where relative paths start.
	Program, Folder string
	// Logs is the folder for what the jobs print.
	Logs string
	// AtOnce limits the shards that run together; 0 means no limit.
	Shards, AtOnce int
	// Shard is the program's arguments in a task, and Merge those of each
	// command of the last job.
	Shard []string
	Merge [][]string
	// Options are sbatch's for both jobs. Each job's own follow them.
	Options, ArrayOptions, MergeOptions []string
	// Setup and MergeSetup are shell code. Everything else is quoted.
	Setup, MergeSetup []string
}

//go:embed job.sh.tmpl
var source string

var scriptTemplate = template.Must(template.New("").Funcs(template.FuncMap{"quote": text.ShellWord, "words": words}).Parse(source))

// Text returns the script.
func (s Script) Text() (string, error) {
	if err := s.check(); err != nil {
		return "", err
	}
	var b strings.Builder
	err := scriptTemplate.Execute(&b, struct {
		Script
		ForArray, ForMerge []string
	}{
		s,
		slices.Concat(s.defaults("twentyq", "%A_%a"), s.Options, s.ArrayOptions),
		slices.Concat(s.defaults("twentyq-merge", "merge-%j"), s.Options, s.MergeOptions),
	})
	return b.String(), err
}

// defaults come first, so that the user's options replace them.
func (s Script) defaults(name, log string) []string {
	options := []string{"--job-name=" + name, "--requeue", "--open-mode=append"}
	// With a backslash Slurm would fill in no %, and all tasks would share a
	// log. So its default is used: one file for each job in the working folder.
	if strings.Contains(s.Logs, `\`) {
		return options
	}
	return append(options, "--output="+strings.ReplaceAll(s.Logs, "%", "%%")+"/"+log+".log")
}

var (
	longOption = lazyregexp.New(`^(--[a-z][a-z-]*)(=|$)`)
	directive  = lazyregexp.New(`(?m)^[ \t]*#SBATCH\b`)
	// reserved options would break the chain from the array to the merge.
	reserved = []string{"--array", "--dependency", "--wrap", "--test-only", "--quiet"}
)

func (s Script) check() error {
	if s.Shards < 1 || s.Shards > shard.Max {
		return fault.Input("%s is %d; give 1 to %d", fault.Setting("shards"), s.Shards, shard.Max)
	}
	for _, option := range slices.Concat(s.Options, s.ArrayOptions, s.MergeOptions) {
		if m := longOption.FindStringSubmatch(option); m == nil {
			return fault.Input("%.80q is not one long option of sbatch; give each by itself, as in %s", option, fault.Setting("sbatch --time=2:00:00"))
		} else if slices.Contains(reserved, m[1]) {
			return fault.Input("sbatch's %s would break the script's own use of it; leave it out, and set the array with %s and %s",
				m[1], fault.Setting("shards"), fault.Setting("at-once"))
		}
	}
	for _, code := range slices.Concat(s.Setup, s.MergeSetup) {
		if directive.MatchString(code) {
			return fault.Input("sbatch would not read a #SBATCH line among the set-up lines; give that option with %s", fault.Setting("sbatch"))
		}
		if strings.ContainsAny(code, "\r\x00") {
			return fault.Input("the set-up line %.60q contains a carriage return or a NUL, which sbatch refuses; remove it", code)
		}
	}
	return nil
}

func words(list []string) string {
	quoted := make([]string, len(list))
	for i, word := range list {
		quoted[i] = text.ShellWord(word)
	}
	return strings.Join(quoted, " ")
}
