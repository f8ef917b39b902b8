package lessonkit

import (
	"errors"
	"strings"

	"github.com/ticklab/ticklab/engine/gmp"
	"github.com/ticklab/ticklab/internal/kit/plain"
	"github.com/ticklab/ticklab/internal/kit/say"
	"github.com/ticklab/ticklab/internal/kit/untyped"
)

// The budgets of one search in a check, which may make several within its patience. A right answer that polls is
// never covered, and spends all of each.
const (
	checkSteps = gmp.SearchSteps / 4
	briefSteps = checkSteps / 4 // for a program of a few steps
)

// judgeSchedules searches the schedules of a program that calls the reader's code. It is right if none has a fault, a
// race or a [refuse]; its hint then says how much was covered. A wrong answer gets a schedule to play.
func judgeSchedules(program untyped.Program, steps int) Feedback {
	return judgeEnds(program, steps, func(gmp.Outcome) Feedback { return Feedback{Verdict: Right} })
}

// judgeEnds is [judgeSchedules], but it first shows each outcome to a judge, which may know more about it.
func judgeEnds(program untyped.Program, steps int, judge func(gmp.Outcome) Feedback) Feedback {
	found, err := untyped.Search(program, gmp.Limits{Steps: steps, FirstFault: true})
	if err != nil {
		return invalid(err)
	}
	for _, outcome := range found.Outcomes {
		if f := judge(outcome); f.Verdict != Right {
			f.Below = PlayOutcome(outcome)
			return f
		}
		if outcome.Fault != "" || outcome.Endless && len(found.Races) == 0 { // a race is the likely cause of no end
			return judgeOutcome(found, outcome)
		}
	}
	if len(found.Races) > 0 {
		return Feedback{Verdict: Wrong, Hint: inWords(say.Race(found, found.Races[0])), Below: PlayRace(found.Races[0])}
	}
	_, coverage := say.Findings(found)
	return Feedback{Verdict: Right, Hint: coverage}
}

func judgeOutcome(found gmp.Findings, outcome gmp.Outcome) Feedback {
	f := Feedback{Verdict: Wrong, Hint: inWords(say.Outcome(found, outcome))}
	if outcome.Panic != nil {
		f = judgeError(outcome.Panic, found.Source)
	}
	if f.Verdict == Wrong {
		f.Below = PlayOutcome(outcome)
	}
	return f
}

// judgeError judges the error that ended a run of the reader's code.
func judgeError(err error, source *gmp.Source) Feedback {
	if r, ok := errors.AsType[refusal](err); ok {
		return r.feedback
	}
	return judgePanic(err, say.ErrorIn(err, source))
}

// judgeRun simulates a program that calls the reader's code, and judges the run if there is one.
func judgeRun(program untyped.Program, config gmp.Config, judge func(Simulation) Feedback) Feedback {
	run, err := untyped.Simulate(program, config)
	if err != nil {
		return judgeError(err, run.Source)
	}
	return judge(Simulation{run})
}

// judgePlayed judges the one schedule that Go's scheduler gives a program.
func judgePlayed(program untyped.Program, judge func(Simulation) Feedback) Feedback {
	return withPlayer(judgeRun(program, gmp.Config{}, judge), program)
}

// withPlayer gives a wrong answer the program's usual schedule to play.
func withPlayer(f Feedback, program untyped.Program) Feedback {
	if f.Verdict == Wrong {
		f.Below = play(program, gmp.Config{})
	}
	return f
}

// anyRun is the judge for a program that does its own judging, with [refuse].
func anyRun(Simulation) Feedback { return Feedback{Verdict: Right} }

func inWords(f say.Finding) string {
	return strings.TrimSuffix(f.Title, ".") + ". " + strings.Join(f.Details, " ")
}

// refuse ends a run of the reader's code with this feedback. The reader's code cannot recover from it.
func refuse(f Feedback) { plain.Fail(refusal{f}) }

type refusal struct{ feedback Feedback }

// Error gives the last step of the player. By it, too, the search tells one refusal from another.
func (r refusal) Error() string { return say.CheckStopped.Text() + " " + r.feedback.Hint }
