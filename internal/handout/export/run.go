package export

import (
	"cmp"
	"context"
	"sync"

	"github.com/ticklab/ticklab/internal/notebook"
	"github.com/ticklab/ticklab/internal/text"
)

// run is one execution of an input, which all formats share.
type run struct {
	input    *input
	notebook *notebook.Notebook // the edition's source, and later what is published of it
	lang     text.Lang
	edition  notebook.Edition
	variant  int
	// rehearsal is shared by the numbered copies of an edition, which have the same programs.
	rehearsal *sync.Once
	// suffix follows the input's name in the run's files.
	suffix, label string
}

// forKey reports whether the run only feeds an answer key, and has no files of its own.
func (r *run) forKey() bool { return r.variant > 0 && r.edition == notebook.Solutions }

// audited leaves out a numbered worksheet, since the run for its key does that.
func (r *run) audited() bool { return r.variant == 0 || r.edition != notebook.Worksheet }

func (r *run) name() string { return r.input.name + r.suffix }

func (r *run) cells() int {
	count := 0
	for _, c := range r.notebook.Cells {
		if c.Runs() {
			count++
		}
	}
	return count
}

// plan returns the runs of the inputs that could be read.
func (e *exporter) plan() []*run {
	var runs []*run
	for _, in := range e.inputs {
		if in.notebook == nil {
			continue
		}
		lang := cmp.Or(e.Lang, in.notebook.Lang())
		rehearsals := map[notebook.Edition]*sync.Once{}
		add := func(edition notebook.Edition, variant int, suffix, label string) {
			source := in.notebook
			if variant > 0 {
				source = source.Numbered(0) // a number that the notebook carries would overrule this one
			}
			rehearsals[edition] = cmp.Or(rehearsals[edition], new(sync.Once))
			runs = append(runs, &run{
				input: in, notebook: edition.Source(source), lang: lang, edition: edition, variant: variant, suffix: suffix, label: label,
				rehearsal: rehearsals[edition],
			})
		}
		if e.Edition == notebook.Homework {
			add(e.Edition, e.recipients()[0].Number, "", "")
			continue
		}
		if e.Variants == 0 {
			add(e.Edition, 0, "", editionLabel(e.Edition, lang))
		}
		for variant := 1; variant <= e.Variants; variant++ {
			label := text.HandoutNumbered.In(lang, variant)
			add(notebook.Worksheet, variant, worksheetSuffix(variant), label)
			add(notebook.Solutions, variant, keySuffix, label)
		}
	}
	return runs
}

func editionLabel(edition notebook.Edition, lang text.Lang) string {
	switch edition {
	case notebook.Worksheet:
		return msgHandoutWorksheet.In(lang)
	case notebook.Solutions:
		return msgHandoutSolutions.In(lang)
	}
	return ""
}

// publish leaves out what the edition must not show, and writes the files.
func (e *exporter) publish(ctx context.Context, r *run) error {
	if r.edition == notebook.Homework {
		return e.handOut(ctx, r)
	}
	r.notebook = r.edition.Publish(r.notebook)
	if r.forKey() {
		return nil
	}
	return e.write(ctx, r)
}

// keys returns one run for the answer key of each input that has numbered worksheets.
func (e *exporter) keys(runs []*run) []*run {
	var keys []*run
	var blank, solved []*notebook.Notebook
	for _, r := range runs {
		if r.variant == 0 || r.input.failure() != nil {
			continue
		}
		if !r.forKey() {
			blank = append(blank, r.notebook)
			continue
		}
		solved = append(solved, r.notebook)
		if r.variant == e.Variants {
			keys = append(keys, &run{
				input: r.input, notebook: notebook.Key(blank, solved, r.lang), lang: r.lang, edition: r.edition,
				suffix: keySuffix, label: msgHandoutKey.In(r.lang),
			})
			blank, solved = nil, nil
		}
	}
	return keys
}

var (
	msgHandoutSolutions = text.Message{EN: "With solutions", TR: "Çözümlü"}
	msgHandoutWorksheet = text.Message{EN: "Worksheet", TR: "Çalışma kâğıdı"}
	msgHandoutKey       = text.Message{EN: "Answer key", TR: "Cevap anahtarı"}
)
