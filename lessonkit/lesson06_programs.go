package lessonkit

import (
	"errors"
	"slices"
	"strconv"

	"github.com/ticklab/ticklab/engine/gmp"
	"github.com/ticklab/ticklab/internal/kit/plain"
	"github.com/ticklab/ticklab/internal/kit/untyped"
	"github.com/ticklab/ticklab/internal/text"
)

// Lesson 06: the exercises in which the reader starts goroutines.

// CheckInOrder checks a function whose n goroutines mark 1 to n in order, under every schedule. It may also be
// written against gmp.Runtime.
func CheckInOrder[F func(n int) | func(rt gmp.Runtime, n int)](inOrder F) {
	checkInOrder(inOrder)
}

func checkInOrder(inOrder any) {
	Check(func() Feedback {
		return JudgeCases([]markCount{3, 1, 0, 4, veryMany}, func(n markCount) Feedback {
			owners := markOwners{}
			if withRuntime, ok := inOrder.(func(gmp.Runtime, int)); ok {
				return judgeInOrder(n, owners, func(rt gmp.Runtime) {
					owners.follow()
					withRuntime(rt, int(n))
				})
			}
			return judgeInOrder(n, owners, func() {
				owners.follow()
				inOrder.(func(int))(int(n))
			})
		})
	})
}

// markOwners holds, over all the runs of a search, the goroutine that first marked each number in its turn.
type markOwners map[string]uint64

// follow refuses a run in which another goroutine marks that number. Goroutines that take their numbers from a
// shared counter always count from 1 to n, but they may come in any order.
func (owners markOwners) follow() {
	marks := 0
	gmp.Here(nil).OnMark(func(mark string, goroutine uint64) {
		marks++
		if mark != strconv.Itoa(marks) {
			return // the whole list is judged at the end
		}
		if _, known := owners[mark]; !known {
			owners[mark] = goroutine
		}
		require(owners[mark] == goroutine, msgInOrderShared, mark)
	})
}

// count returns how many goroutines other than main have marked. A run's events cannot tell: a long one drops some.
func (owners markOwners) count() int {
	const mainLineage = 0
	distinct := map[uint64]bool{}
	for _, goroutine := range owners {
		distinct[goroutine] = true
	}
	delete(distinct, mainLineage)
	return len(distinct)
}

func judgeInOrder(n markCount, owners markOwners, program untyped.Program) Feedback {
	const mostSearched = 4
	if n <= mostSearched {
		f := judgeEnds(program, briefSteps, func(o gmp.Outcome) Feedback {
			if o.Fault == gmp.Panic || o.Fault == gmp.Deadlock || o.Endless { // the missing marks are only its effect
				return Feedback{Verdict: Right}
			}
			return n.judge(o.Marks, o.Delayed)
		})
		if f.Verdict != Right {
			return f
		}
	}
	return withPlayer(judgeUsualOrder(n, owners, program), program)
}

// judgeUsualOrder judges the one schedule that Go's scheduler gives.
func judgeUsualOrder(n markCount, owners markOwners, program untyped.Program) Feedback {
	run, err := untyped.Simulate(program, gmp.Config{})
	if limit, ok := errors.AsType[*gmp.LimitError](err); ok && (limit.Resource == gmp.Calls || limit.Resource == gmp.Turns) {
		return Feedback{Verdict: Wrong, Hint: msgInOrderSpins.Text()}
	}
	if err != nil {
		return judgeError(err, run.Source)
	}
	if f := n.judge(run.Marks, false); f.Verdict != Right {
		return f
	}
	return judgeGoal(owners.count() == int(n), "", "", msgInOrderOwn.Text())
}

// markCount is how many goroutines are to mark.
type markCount int

func (n markCount) String() string { return "n = " + strconv.Itoa(int(n)) }

// judge judges the marks of one schedule, which may have needed a slow goroutine.
func (n markCount) judge(marks []string, delayed bool) Feedback {
	var want []string
	for i := range int(n) {
		want = append(want, strconv.Itoa(i+1))
	}
	hint := msgInOrderLuck
	switch {
	case slices.ContainsFunc(marks, func(m string) bool { return !slices.Contains(want, m) }) || len(marks) > len(want):
		hint = msgInOrderNumbers
	case delayed:
		hint = msgInOrderSleep
	case len(marks) < len(want):
		hint = msgInOrderEarly
	}
	return judgeGoal(slices.Equal(marks, want), shortList(marks), shortList(want), hint.Text())
}

// CheckReadAll checks a function that calls read, a system call of 10 ticks, for each of so many files. On one P
// it may take at most so many ticks and threads. It may also be written against gmp.Runtime.
func CheckReadAll[F func(files int, read func()) | func(rt gmp.Runtime, files int, read func())](readAll F, files, ticks, threads int) {
	checkReadAll(readAll, files, ticks, threads)
}

func checkReadAll(readAll any, files, ticks, threads int) {
	goal := readGoal{files, ticks, threads}
	Check(func() Feedback {
		if withRuntime, ok := readAll.(func(gmp.Runtime, int, func())); ok {
			return judgeReadAll(goal, func(read *reads) untyped.Program {
				return func(rt gmp.Runtime) { read.during(func() { withRuntime(rt, files, read.one) }) }
			})
		}
		return judgeReadAll(goal, func(read *reads) untyped.Program {
			return func() { read.during(func() { readAll.(func(int, func()))(files, read.one) }) }
		})
	})
}

type readGoal struct{ files, ticks, threads int }

func judgeReadAll(goal readGoal, program func(*reads) untyped.Program) Feedback {
	const usual, slow = 10, 100
	timed := judgePlayed(program(&reads{files: goal.files, ticks: usual, most: goal.files}), func(s Simulation) Feedback {
		hint := msgReadSlow
		if s.Threads > goal.threads {
			hint = msgReadThreads
		}
		return judgeGoal(s.Ticks <= goal.ticks && s.Threads <= goal.threads,
			msgReadResult.Text(s.Ticks, s.Threads), msgReadGoal.Text(goal.ticks, goal.threads), hint.Text())
	})
	if timed.Verdict != Right {
		return timed
	}
	searched := judgeSchedules(program(&reads{files: goal.files, ticks: slow, most: goal.threads}), checkSteps)
	if searched.Verdict != Right {
		return searched
	}
	return timed
}

// reads follows the reader's calls of read.
type reads struct {
	files, ticks, most int // how many there must be, how long each takes, and how many may be under way
	begun, ended       int
}

// during follows one run of the reader's function.
func (r *reads) during(readAll func()) {
	r.begun, r.ended = 0, 0
	readAll()
	plain.Touch(r)
	if r.ended < r.files {
		refuse(Feedback{Verdict: Wrong, Hint: msgReadEarly.Text(r.ended, r.files)})
	}
}

func (r *reads) one() {
	plain.Touch(r)
	r.begun++
	switch {
	case r.begun > r.files:
		refuse(Feedback{Verdict: Wrong, Hint: msgReadTooMany.Text(r.files)})
	case r.begun-r.ended > r.most:
		refuse(Feedback{Verdict: Wrong, Hint: msgReadOverlap.Text(r.begun - r.ended)})
	}
	gmp.Syscall(r.ticks)
	plain.Touch(r)
	r.ended++
}

var (
	msgReadResult = text.Message{EN: "ticks: %d, threads: %d", TR: "tik: %d, iş parçacığı: %d"}

	msgInOrderLuck = text.Message{
		EN: "The order must not depend on the scheduler. Let each goroutine wait until the one before it has marked.",
		TR: "Sıra zamanlayıcıya bağlı olmamalı. Her goroutine, kendinden önceki işaretini bırakana dek beklesin.",
	}
	msgInOrderEarly = text.Message{
		EN: "The function can return before all the marks are made. Each goroutine must call Mark, and the function must wait for that.",
		TR: "İşlev, bütün işaretler bırakılmadan dönebiliyor. Her goroutine Mark çağırmalı, işlev de bunu beklemeli.",
	}
	msgInOrderNumbers = text.Message{
		EN: "Mark each number from 1 to n once, and nothing else.",
		TR: "1'den n'ye kadar her sayıyı bir kez işaretleyin; başka bir şey işaretlemeyin.",
	}
	msgInOrderOwn = text.Message{
		EN: "Each number must be marked by a goroutine of its own, and none by main.",
		TR: "Her sayıyı ayrı bir goroutine işaretlemeli; main hiçbirini işaretlememeli.",
	}
	msgInOrderShared = text.Message{
		EN: "Which goroutine marks %s depends on the scheduler, so the goroutines still run in any order. Give each its number when you start it, and let it wait for its turn.",
		TR: "%s sayısını hangi goroutine'in işaretlediği zamanlayıcıya bağlı; yani goroutine'ler hâlâ herhangi bir sırayla çalışıyor. Her birine numarasını başlatırken verin ve sırasını beklemesini sağlayın.",
	}
	msgInOrderSleep = text.Message{
		EN: "Time gives no order: on a busy machine a goroutine can be later than any sleep. Use a channel or a WaitGroup.",
		TR: "Süre tanımak sırayı garanti etmez: meşgul bir makinede bir goroutine her uykudan daha çok gecikebilir. Kanal ya da WaitGroup kullanın.",
	}
	msgInOrderSpins = text.Message{
		EN: "A goroutine spins: it tests a condition in a loop, again and again. That keeps the P busy while the goroutine whose turn it is cannot run, so the run took too long. Wait on a channel or a WaitGroup instead.",
		TR: "Bir goroutine, bir koşulu döngü içinde durmadan yoklayarak bekliyor. Bu sırada P'yi meşgul ettiği için sırası gelen goroutine çalışamıyor; program da bu yüzden çok uzun sürdü. Döngü yerine bir kanal ya da WaitGroup ile bekleyin.",
	}
	msgReadGoal = text.Message{
		EN: "ticks: at most %d, threads: at most %d",
		TR: "tik: en çok %d, iş parçacığı: en çok %d",
	}
	msgReadEarly = text.Message{
		EN: "The function can return when only %d of %d reads have ended. Call read once for each file, and wait for all; a sleep does not prove that they are over.",
		TR: "İşlev, okumaların yalnızca %d tanesi bitmişken dönebiliyor (toplam %d). read'i her dosya için bir kez çağırın ve hepsini bekleyin; uyumak, bittiklerini kanıtlamaz.",
	}
	msgReadTooMany = text.Message{
		EN: "There are only %d files, and your code can call read more often than that.",
		TR: "Yalnızca %d dosya var; kodunuz read'i bundan daha çok çağırabiliyor.",
	}
	msgReadOverlap = text.Message{
		EN: "If the disk is slow, %d reads can be under way at once, and each holds a thread. Start a read only when an earlier one has ended.",
		TR: "Disk yavaşsa aynı anda %d okuma sürebiliyor ve her biri bir iş parçacığı tutuyor. Yeni okumayı ancak öncekilerden biri bitince başlatın.",
	}
	msgReadThreads = text.Message{
		EN: "Each read under way holds a thread. Let fewer run at once.",
		TR: "Süren her okuma bir iş parçacığı tutar. Aynı anda daha azını çalıştırın.",
	}
	msgReadSlow = text.Message{
		EN: "Too few reads overlap. Let more run at once.",
		TR: "Çok az okuma örtüşüyor. Aynı anda daha çoğunu çalıştırın.",
	}
)
