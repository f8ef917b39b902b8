package roster

import (
	"archive/zip"
	"bytes"
	"fmt"
	"slices"
	"strings"
	"testing"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"
)

func encoded(e encoding.Encoding, s string) string {
	out, _ := e.NewEncoder().String(s)
	return out
}

// workbook returns an .xlsx file with one sheet.
func workbook(rows ...[]string) string {
	sheet := ""
	for r, cells := range rows {
		sheet += fmt.Sprintf(`<row r="%d">`, r+1)
		for c, cell := range cells {
			sheet += fmt.Sprintf(`<c r="%c%d" t="inlineStr"><is><t>%s</t></is></c>`, 'A'+c, r+1, cell)
		}
		sheet += "</row>"
	}
	var out bytes.Buffer
	archive := zip.NewWriter(&out)
	for name, content := range map[string]string{
		"xl/workbook.xml": `<workbook xmlns:r="http://schemas.openxmlformats.org/officeDocument/2006/relationships">` +
			`<sheets><sheet name="S" sheetId="1" r:id="r1"/></sheets></workbook>`,
		"xl/_rels/workbook.xml.rels": `<Relationships><Relationship Id="r1" Target="worksheets/sheet1.xml"/></Relationships>`,
		"xl/styles.xml":              `<styleSheet/>`,
		"xl/worksheets/sheet1.xml":   "<worksheet><sheetData>" + sheet + "</sheetData></worksheet>",
	} {
		w, _ := archive.Create(name)
		_, _ = w.Write([]byte(content))
	}
	_ = archive.Close()
	return out.String()
}

func parse(t *testing.T, list string) []Student {
	t.Helper()
	class, err := Parse([]byte(list))
	if err != nil {
		t.Fatalf("%q: %v", list, err)
	}
	return class
}

func TestAListGivesTheSameClassHoweverItIsSaved(t *testing.T) {
	const plain = "Name,ID\nAyşe Yılmaz,2021001\nİsmail Çağlar,2021002\n"
	want := parse(t, plain)
	if len(want) != 2 || want[1].Name != "İsmail Çağlar" || want[1].Key() != "ismail-caglar-2021002" || want[0].Number == want[1].Number {
		t.Fatalf("got %v", want)
	}
	for name, list := range map[string]string{
		"Excel in Turkey": encoded(charmap.Windows1254, "Sıra;Öğrenci No;Adı;Soyadı\r\n1;2021001;Ayşe;Yılmaz\r\n2;2021002;İsmail;Çağlar\r\n;;;\r\n"),
		"Unicode text":    encoded(unicode.UTF16(unicode.LittleEndian, unicode.UseBOM), strings.ReplaceAll(plain, ",", "\t")),
		"Moodle":          "\ufeff\"First name\",\"Last name\",\"ID number\",Groups\nAyşe,Yılmaz,2021001,\"A, B\"\nİsmail,Çağlar,2021002,\n",
		"Canvas":          "Student,ID,SIS User ID\n    Points Possible,,\nAyşe Yılmaz,11,2021001\nİsmail Çağlar,12,2021002\n\"Student, Test\",13,\n",
		"title and total": "sep=;\nCENG 301, autumn\n\nName;Surname;Student ID\nAyşe ;Yılmaz;=\"2021001\"\nİsmail;Çağlar;2021002.0\nTotal;;2\n",
		"no header":       "2021001,Ayşe Yılmaz\r2021002,I\u0307smail\u00a0Çağlar",
		"workbook":        workbook([]string{"Class list"}, []string{"Ad Soyad", "Numara"}, []string{"Ayşe Yılmaz", "2021001"}, []string{"İsmail Çağlar", "2021002"}),
	} {
		if got := parse(t, list); !slices.Equal(got, want) {
			t.Errorf("%s: got %v", name, got)
		}
	}
}

func TestAListThatIsNotUnicodeGivesTheRightNameOrNone(t *testing.T) {
	for _, c := range []struct {
		encoding.Encoding
		heading, name string
		read          bool
	}{
		{charmap.Windows1254, "Name", "Ayşe Yılmaz", true},
		{charmap.Windows1254, "Ad Soyad", "Çağla Öz", true},
		{charmap.Windows1252, "Name", "José Müller", true},
		{charmap.Windows1250, "Name", "Jan Novák", true},
		{charmap.Windows1252, "Name", "João Muñoz", true},
		{charmap.Windows1252, "Nom;Prénom", "Hélène Roux", true},
		{charmap.Windows1252, "Name", "Guðný Þórsdóttir", false},
		{charmap.Windows1252, "Name;Vorname", "Sigurður Berg", false},
		{charmap.Windows1252, "Name", "Ana Žagar", false},
		{charmap.Windows1252, "Name", "Hélène Roux", false}, // è has the byte of č
		{charmap.Windows1250, "Name", "Eva Bočková", false},
		{charmap.Windows1252, "Name", "Søren Berg", false}, // ø has the byte of ř
		{charmap.Windows1250, "Name", "Jiří Novotný", false},
		{charmap.Windows1250, "Name", "Michał Bień", false},
		{charmap.Windows1250, "Name", "Ştefan Bălan", false},
		{charmap.Windows1251, "Name", "Иван Петров", false},
		{charmap.Windows1253, "Name", "Νίκος Παππάς", false},
		{charmap.Windows1257, "Name", "Jānis Bērziņš", false},
		{charmap.Macintosh, "Name;Vorname", "Jörg Müller", false},
		{charmap.CodePage850, "Name", "Ana Sánchez", false},
	} {
		class, err := Parse([]byte(encoded(c, c.heading+"\n"+c.name+"\n")))
		if c.read && (err != nil || class[0].Name != c.name) {
			t.Errorf("%s: got %v, %v", c.name, class, err)
		}
		if !c.read && (err == nil || !strings.Contains(err.Error(), "not UTF-8, and line 2")) {
			t.Errorf("%s: got %v, %v", c.name, class, err)
		}
	}
}

func TestAMisreadAccentChangesNoKeyOrNumber(t *testing.T) {
	const list = "Name\nAnna Bień\nAna Bălan\n"
	same := func(a, b Student) bool { return a.Key() == b.Key() && a.Number == b.Number }
	if got, want := parse(t, encoded(charmap.Windows1250, list)), parse(t, list); !slices.EqualFunc(got, want, same) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestANameIsPutTogetherFromItsColumns(t *testing.T) {
	for list, want := range map[string]string{
		"Name,Surname\nErdem,Er":                           "Erdem Er",
		"Name,Surname\nCan,Can":                            "Can Can",
		"Name,Surname\nErdem Er,ER":                        "Erdem Er",
		"Name;Vorname;Matrikelnummer\nMüller;Jörg;1234567": "Jörg Müller",
		"Nom;Prénom\nRoux;Hélène":                          "Hélène Roux",
		"Name,First name,Last name\n\"Lee, Tom\",Tom,Lee":  "Lee, Tom",
		"Name,First name,Last name\nSuharto,Suharto,":      "Suharto",
	} {
		if class := parse(t, list); len(class) != 1 || class[0].Name != want {
			t.Errorf("%q: got %v", list, class)
		}
	}
}

func TestANumberStaysWithItsStudent(t *testing.T) {
	for before, after := range map[string]string{
		"Ayşe Yılmaz\nAli Kaya\n":              "Can Öz\n\"YILMAZ, AYŞE\"\n",
		"No,Name\n1,Ayşe Yılmaz\n2,Ali Kaya\n": "No,Name\n1,Can Öz\n2,Ayşe Yılmaz\n",
		"ID,Name\n0021001,Ayşe Yılmaz\n":       "ID,Name\n21002,Can Öz\n21001,Ayşe Demir\n",
	} {
		if a, b := parse(t, before)[0], parse(t, after)[1]; a.Number != b.Number {
			t.Errorf("%v became %v", a, b)
		}
	}
	if got := parse(t, "Name,Worksheet\nAli,7\n")[0].Number; got != 7 {
		t.Errorf("the list's own number became %d", got)
	}
}

func TestAnUnclearListIsRefusedWithItsCause(t *testing.T) {
	for list, want := range map[string]string{
		"":                               "no students",
		"Name\nAli Kaya\nALİ KAYA\n":     "lines 2 and 3",
		"Name,ID\nA,1234\nB,01234\n":     "lines 2 and 3",
		"Name,ID\nA,2.02101E+11\n":       "rounded",
		"Name,ID\nA,1234\n,1235\n":       "line 3",
		"Name,Worksheet\nA,x\n":          `not "x"`,
		"Who,Which\nAli,1234\n":          "headings",
		"\xd0\xcf\x11\xe0\x00\x00":       "not a table",
		"PK\x03\x04 that was cut short.": "not a table",
	} {
		if _, err := Parse([]byte(list)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %s", list, err, want)
		}
	}
}

func TestAFileIsFoundByTheFirstStudentInItsPath(t *testing.T) {
	finder := NewFinder(parse(t, "Name,ID\nAyşe Yılmaz,1001\nAli Kaya,1002\nAli Kaya,1003\nMehmet Ali Kaya,1004\n"))
	for path, want := range map[string]int{
		"hw.ayse-yilmaz-1001 (1).ipynb":                                0,
		"Ayşe YILMAZ_88_assignsubmission_file_/hw.ali-kaya-1002.ipynb": 0,
		"yilmazayse_4411_90_hw.ipynb":                                  0,
		"Ali Kaya_17_/hw.ali-kaya-1003.ipynb":                          2,
		"Mehmet Ali Kaya/hw.ipynb":                                     3,
		"1002.ipynb":                                                   1,
		"ali kaya.ipynb":                                               -1,
		"hw.ipynb":                                                     -1,
	} {
		if got := finder.Find(path); got != want {
			t.Errorf("%s: got student %d, want %d", path, got, want)
		}
	}
}

func TestWhatAllPathsHoldNamesNobody(t *testing.T) {
	class := parse(t, "Name,ID,Email\nAnn Peterson,3001,peterson@example.edu\nTom Lee,3002,tom@example.edu\n")
	finder := NewFinder(class, "peterson.ipynb", "CS-3001.zip")
	for path, want := range map[string]int{"CS-3001.zip/peterson.tom-lee-3002.ipynb": 1, "CS-3001.zip/peterson.ann-peterson-3001.ipynb": 0} {
		if got := finder.Find(path); got != want {
			t.Errorf("%s: got student %d, want %d", path, got, want)
		}
	}
}

func FuzzParse(f *testing.F) {
	f.Add("Name;ID\nAli;1234\n")
	f.Add("\"a\",1\nb,2")
	f.Fuzz(func(t *testing.T, list string) {
		class, _ := Parse([]byte(list))
		for _, s := range class {
			if key := s.Key(); key == "" || strings.ContainsAny(key, "/\\.") {
				t.Errorf("%v has the key %q", s, key)
			}
		}
	})
}
