package main

import (
	"strings"
	"testing"

	"wordburst/pipeline/run"
)

func TestHelpShowsTheCommonFlagsAndHelpAllTheRest(t *testing.T) {
	for _, command := range run.Commands {
		short, all := wordburst(t, command.Name, "--help"), wordburst(t, command.Name, "--help-all")
		_, short, _ = strings.Cut(short, "Flags:")
		common := strings.Fields(commonFlags[command.Name])
		for _, flag := range common {
			if !strings.Contains(short, "--"+flag) {
				t.Errorf("%s --help lacks --%s", command.Name, flag)
			}
		}
		if len(common) == 0 || strings.Contains(short, "--kafka-sasl") || command.Name != "simulate" && !strings.Contains(all, "--kafka-sasl") {
			t.Errorf("%s --help:\n%s\n--help-all:\n%s", command.Name, short, all)
		}
	}
}
