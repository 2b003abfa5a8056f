package progress

import (
	"strings"
	"testing"
	"testing/synctest"
	"time"
)

func TestTimeLeftCountsOnlyThisRunsWork(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var screen strings.Builder
		bar := New(&screen, "games", 100, 50)
		bar.Show(func() string { return "7 calls" })
		bar.Add(10)
		time.Sleep(10*time.Second + time.Millisecond)
		bar.Close()
		bar.Close()
		// Ten games took ten seconds, and forty are left.
		if want := "60/100 games, 7 calls, 40s left"; !strings.Contains(screen.String(), want) {
			t.Errorf("no %q in %q", want, screen.String())
		}
		if !strings.HasSuffix(screen.String(), " \r") {
			t.Error("the bar was left on the screen")
		}
	})
}

func TestTimeLeftCountsWorkUnderWay(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var screen strings.Builder
		bar := New(&screen, "games", 42, 0)
		bar.Overlap(42)
		bar.Add(2)
		time.Sleep(11*time.Second + time.Millisecond)
		bar.Close()
		// Two games and forty halves took eleven seconds, and forty halves are left.
		if want := "2/42 games, 10s left"; !strings.Contains(screen.String(), want) {
			t.Errorf("no %q in %q", want, screen.String())
		}
	})
}

func TestQuickWorkDrawsNothing(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var screen strings.Builder
		bar := New(&screen, "games", 0, 0)
		bar.Add(3)
		bar.Close()
		if screen.Len() > 0 {
			t.Errorf("drew %q", screen.String())
		}
	})
}

func TestSilentBar(t *testing.T) {
	bar := New(nil, "games", 1, 0)
	if bar != nil {
		t.Error("a bar without a screen is not nil")
	}
	bar.Add(1)
	bar.Overlap(1)
	bar.Show(nil)
	bar.Close()
}
