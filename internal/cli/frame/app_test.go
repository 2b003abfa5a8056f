package frame

import (
	"strings"
	"testing"

	"github.com/spf13/cobra"

	"twentyq/internal/fault"
)

func TestAMessageNamesAFlagThatTheCommandHas(t *testing.T) {
	_, withRoles, _ := parseModelFlags("")
	forStudy := &cobra.Command{}
	new(ModelFlags).RegisterShared(forStudy)
	for _, c := range []struct {
		cmd           *cobra.Command
		setting, want string
	}{
		{withRoles, "questioner-max-tokens", "--questioner-max-tokens"},
		{forStudy, "questioner-max-tokens", "--max-tokens"},
		{forStudy, "oracle-reasoning-effort low", "--reasoning-effort low"},
		{forStudy, "oracle-key-variable", `the setting "oracle-key-variable"`},
		{&cobra.Command{}, "questioner-max-tokens", `the setting "questioner-max-tokens"`},
	} {
		var said strings.Builder
		a := App{Stderr: &said, Command: c.cmd}
		if a.Notef("%s", fault.Setting(c.setting)); said.String() != c.want+"\n" {
			t.Errorf("%s: got %q, want %s", c.setting, said.String(), c.want)
		}
	}
}
