package notebook

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"reflect"
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/cases"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/language"
	"golang.org/x/text/transform"

	"github.com/ticklab/ticklab/internal/text"
)

// MaxSize is the size in bytes of the largest file that Read takes.
const MaxSize = 64 << 20

var (
	validID  = regexp.MustCompile(`^[a-zA-Z0-9_-]{1,64}$`)
	lineEnds = strings.NewReplacer("\r\n", "\n", "\r", "\n")
)

type notebookFile struct {
	Format   int        `json:"nbformat"`
	Metadata Metadata   `json:"metadata"`
	Cells    []cellFile `json:"cells"`
}

type cellFile struct {
	ID          string            `json:"id"`
	Type        string            `json:"cell_type"`
	Source      Lines             `json:"source"`
	Metadata    Metadata          `json:"metadata"`
	Attachments map[string]Bundle `json:"attachments"`
	Outputs     []Output          `json:"outputs"`
}

// Read reads the Go notebook at path. No error names the path, so the caller can put it in front of any.
func Read(path string) (*Notebook, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, errors.Unwrap(err)
	}
	defer file.Close()
	data, err := io.ReadAll(io.LimitReader(file, MaxSize+1))
	if err != nil {
		return nil, errors.Unwrap(err)
	}
	return Parse(data)
}

// Parse reads a notebook of any nbformat 4 version that has no code but Go. Cells that lack a valid id of their own get one.
func Parse(data []byte) (*Notebook, error) {
	file, err := decode(data)
	if err != nil {
		return nil, err
	}
	if file.Format != 0 && file.Format != 4 {
		return nil, msgNotebookVersion.Err(file.Format)
	}
	if file.Format == 0 || file.Cells == nil {
		return nil, msgNotebookNoCells.Err()
	}
	hasCode := slices.ContainsFunc(file.Cells, func(c cellFile) bool { return c.Type == Code && strings.TrimSpace(string(c.Source)) != "" })
	if name := programmingLanguage(file.Metadata); hasCode && !strings.EqualFold(name, "go") {
		return nil, msgNotebookNotGo.Err(cases.Title(language.English).String(name))
	}
	n := &Notebook{Metadata: file.Metadata}
	taken := map[string]bool{}
	for i, c := range file.Cells {
		if !slices.Contains([]string{Code, Markdown, Raw}, c.Type) {
			return nil, msgNotebookCellType.Err(i+1, c.Type)
		}
		for _, o := range c.Outputs {
			if !slices.Contains([]string{Stream, Display, Result, Error}, o.Type) {
				return nil, msgNotebookOutputType.Err(i+1, o.Type)
			}
		}
		for next := i + 1; !validID.MatchString(c.ID) || taken[c.ID]; next++ {
			c.ID = fmt.Sprintf("cell-%d", next)
		}
		taken[c.ID] = true
		n.Cells = append(n.Cells, Cell{
			ID: c.ID, Type: c.Type, Source: lineEnds.Replace(string(c.Source)),
			Metadata: c.Metadata, Attachments: c.Attachments, Outputs: c.Outputs, Number: i + 1,
		})
	}
	return n, nil
}

// decode parses the JSON, and names the cause where it cannot.
func decode(data []byte) (file notebookFile, err error) {
	if len(data) > MaxSize {
		return file, msgNotebookTooLarge.Err(MaxSize >> 20)
	}
	if data, _, err = transform.Bytes(unicode.BOMOverride(transform.Nop), data); err != nil {
		return file, err
	}
	decoder := json.NewDecoder(bytes.NewReader(data))
	decoder.UseNumber()
	err = decoder.Decode(&file)
	if err == nil && len(bytes.TrimSpace(data[decoder.InputOffset():])) > 0 {
		err = json.Unmarshal(data, new(json.RawMessage)) // says what follows the notebook, and where
	}
	if syntax, ok := errors.AsType[*json.SyntaxError](err); ok {
		return file, msgNotebookBadJSON.Err(1+bytes.Count(data[:syntax.Offset], []byte("\n")), err)
	}
	if field, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		name := cmp.Or(field.Field, ".")
		if field.Field == "" && field.Type.Kind() == reflect.String { // since Go 1.27, an error from Lines names no field
			name = "source/text"
		}
		return file, msgNotebookBadField.Err(name, field.Value)
	}
	switch {
	case errors.Is(err, io.EOF):
		return file, msgNotebookEmpty.Err()
	case errors.Is(err, io.ErrUnexpectedEOF):
		return file, msgNotebookTruncated.Err()
	case !utf8.Valid(data):
		return file, msgNotebookNotUTF8.Err()
	}
	return file, err
}

// programmingLanguage takes a notebook that does not say for Go.
func programmingLanguage(m Metadata) string {
	name := cmp.Or(m.Text("kernelspec", "language"), m.Text("language_info", "name"))
	if name == "" && strings.HasPrefix(m.Text("kernelspec", "name"), "python") {
		return "python"
	}
	return cmp.Or(name, "go")
}

var (
	msgNotebookEmpty    = text.Message{EN: "the file is empty", TR: "dosya boş"}
	msgNotebookCellType = text.Message{EN: "cell %d has the unknown type %q", TR: "%d. hücrenin türü bilinmiyor: %q"}

	msgNotebookTooLarge = text.Message{
		EN: "the file is over the limit of %d MiB; clear its outputs or shrink its images",
		TR: "dosya %d MiB sınırını aşıyor; çıktılarını temizleyin ya da görsellerini küçültün",
	}
	msgNotebookTruncated = text.Message{
		EN: "the file is truncated: its JSON stops halfway; save or copy it again",
		TR: "dosya yarım kalmış: JSON ortasında bitiyor; yeniden kaydedin ya da kopyalayın",
	}
	msgNotebookNotUTF8 = text.Message{
		EN: "the file is not UTF-8 text; save it again as UTF-8",
		TR: "dosya UTF-8 metni değil; UTF-8 olarak yeniden kaydedin",
	}
	msgNotebookBadJSON = text.Message{
		EN: "not a notebook: invalid JSON on line %d: %w",
		TR: "bu bir defter değil: %d. satırda geçersiz JSON: %w",
	}
	msgNotebookBadField = text.Message{
		EN: "not a valid notebook: %q holds a JSON %s",
		TR: "geçerli bir defter değil: %q alanında JSON %s var",
	}
	msgNotebookNoCells = text.Message{
		EN: "not a notebook: it needs \"nbformat\" and \"cells\"",
		TR: "bu bir defter değil: \"nbformat\" ve \"cells\" alanları gerekir",
	}
	msgNotebookVersion = text.Message{
		EN: "this is nbformat %d, and only nbformat 4 is read; open and save it in JupyterLab",
		TR: "bu dosya nbformat %d biçiminde, yalnızca nbformat 4 okunur; JupyterLab'de açıp kaydedin",
	}
	msgNotebookNotGo = text.Message{
		EN: "this is a %s notebook, and ticklab takes Go notebooks only; jupyter nbconvert exports others",
		TR: "bu bir %s defteri, ticklab ise yalnızca Go defterlerini alır; diğerleri için jupyter nbconvert kullanın",
	}
	msgNotebookOutputType = text.Message{
		EN: "cell %d has an output of the unknown type %q",
		TR: "%d. hücrede türü bilinmeyen bir çıktı var: %q",
	}
)
