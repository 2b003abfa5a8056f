package cli

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/spf13/cobra"

	"twentyq/internal/cli/frame"
)

func TestASlowAnalysisShowsProgressUntilItsResult(t *testing.T) {
	showsProgress = true
	defer func() { showsProgress = false }()
	synctest.Test(t, func(t *testing.T) {
		log, err := os.Create(filepath.Join(t.TempDir(), "log"))
		if err != nil {
			t.Fatal(err)
		}
		defer log.Close()
		a := &frame.App{Stdout: new(strings.Builder), Stderr: log}
		root := &cobra.Command{Use: "twentyq"}
		root.AddCommand(&cobra.Command{Use: "analyze", RunE: func(*cobra.Command, []string) error {
			time.Sleep(2500 * time.Millisecond)
			fmt.Fprintln(a.Stdout, "result")
			time.Sleep(time.Minute)
			return nil
		}})
		addShared(root, a, new(bool))
		root.SetArgs([]string{"analyze"})
		if err := root.ExecuteContext(t.Context()); err != nil {
			t.Fatal(err)
		}
		if got, err := os.ReadFile(log.Name()); err != nil || string(got) != "working for 1s\nworking for 2s\n" {
			t.Errorf("got %q, %v", got, err)
		}
	})
}
