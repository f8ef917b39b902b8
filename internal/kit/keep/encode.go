package keep

import (
	"bufio"
	"io"
	"log"
	"maps"
	"reflect"
	"runtime"
	"slices"
	"strings"
	"time"
	"unicode"
	"unsafe"
)

// A file holds the content of its nodes, which are blocks and maps, then a directory, then where the directory starts.
// Numbers are varints, written here since each package that keep imports slows every link.
// A pointer is one of these tags, and what the tag calls for.
const (
	nilTag    = iota
	namedTag  // a global or a function, by name
	emptyTag  // points to no bytes
	nodeTag   // the number of a node, and an offset in it
	remadeTag // in an interface: the name of a Remake, and its field
)

const (
	longString = 64 // from this length, a string that stands in many places is written once
	boxBytes   = 32 // what a value in an interface takes in memory, at least
)

type node struct {
	block  *block // nil for a map
	typ    int    // the number of the type of a block's elements, or of a map
	count  int
	offset int // of its content, plus one; 0 if that is all zeros
}

// refusal is the panic with which an encoder or a decoder gives up.
type refusal Record

// attempt returns the refusal of some work, if any.
func attempt(work func()) (r *refusal) {
	defer func() {
		switch cause := recover().(type) {
		case nil:
		case refusal:
			r = &cause
		default:
			panic(cause)
		}
	}()
	work()
	return nil
}

type stringPlace struct {
	at     *byte
	length int
}

type encoder struct {
	*survey
	out           *bufio.Writer
	written, cost int
	nodes         []node
	unwritten     []reflect.Value // the maps among them
	mapNumbers    map[unsafe.Pointer]int
	strings       map[stringPlace]int
	types         map[reflect.Type]int
	needs         map[Record]bool
}

// encode writes the roots, and returns what a program needs to read them. It panics with a refusal.
func (s *survey) encode(w io.Writer, roots []*root) ([]Record, error) {
	e := &encoder{
		survey: s, out: bufio.NewWriterSize(w, 64<<10), mapNumbers: map[unsafe.Pointer]int{},
		strings: map[stringPlace]int{}, types: map[reflect.Type]int{}, needs: map[Record]bool{},
	}
	defer e.unnumberBlocks()
	places := make([]int, len(roots))
	for i, r := range roots {
		places[i] = e.written
		e.pointer(r.value.Addr().UnsafePointer(), r.value.Type().Size())
		e.typeNumber(r.value.Type())
	}
	for i := 0; i < len(e.nodes); i++ { //nolint:intrange // writing a node finds more
		start := e.written
		e.content(e.nodes[i])
		if e.written > start {
			e.nodes[i].offset = start + 1
		}
	}
	e.directory(roots, places)
	if len(roots) == 1 { // who reads it has its type, and so the program's text seldom depends on its value
		e.dropNeeds(roots[0].value.Type(), map[reflect.Type]bool{})
	}
	return slices.Collect(maps.Keys(e.needs)), e.out.Flush()
}

// dropNeeds drops the need for a type and for all that it is made of.
func (e *encoder) dropNeeds(t reflect.Type, seen map[reflect.Type]bool) {
	if !seen[t] {
		seen[t] = true
		delete(e.needs, Record{Kind: Type, Name: spell(t)})
		for _, part := range parts(t) {
			e.dropNeeds(part, seen)
		}
	}
}

// unnumberBlocks leaves the survey ready for another encoder.
func (e *encoder) unnumberBlocks() {
	for _, n := range e.nodes {
		if n.block != nil {
			n.block.node = 0
		}
	}
}

func (e *encoder) content(n node) {
	switch {
	case n.block == nil:
		keys, values := entriesOf(e.unwritten[0])
		e.unwritten = e.unwritten[1:]
		e.block(blockOf(keys))
		e.block(blockOf(values))
	case n.block.size() > MaxBytes:
		panic(refusal{Kind: Large})
	case !allZero(n.block.bytes()):
		e.block(*n.block)
	}
}

func (e *encoder) directory(roots []*root, places []int) {
	start := e.written
	e.cost = -MaxBytes // the limit is on the values
	types := make([]reflect.Type, len(e.types))
	for t, number := range e.types {
		types[number] = t
	}
	e.number(len(types))
	for _, t := range types {
		e.text(spell(t))
		e.text(shape(t))
	}
	e.number(len(e.nodes))
	for _, n := range e.nodes {
		isMap := 0
		if n.block == nil {
			isMap = 1
		}
		e.number(n.typ, n.count, isMap, n.offset)
	}
	e.number(len(roots))
	for i, r := range roots {
		e.text(r.name)
		e.number(e.types[r.value.Type()], places[i])
	}
	e.raw(unsafe.Slice((*byte)(unsafe.Pointer(&start)), unsafe.Sizeof(start)))
}

func (e *encoder) charge(bytes int) {
	e.cost += bytes
	if e.cost > MaxBytes {
		panic(refusal{Kind: Large})
	}
}

func (e *encoder) raw(data []byte) {
	e.charge(len(data))
	e.written += len(data)
	_, _ = e.out.Write(data) // Flush returns the error
}

func (e *encoder) number(numbers ...int) {
	for _, n := range numbers {
		data := e.out.AvailableBuffer()
		for ; n >= 0x80; n >>= 7 {
			data = append(data, byte(n)|0x80)
		}
		e.raw(append(data, byte(n)))
	}
}

func (e *encoder) text(s string) {
	e.number(len(s))
	if len(s) >= longString {
		key := stringPlace{unsafe.StringData(s), len(s)}
		earlier := e.strings[key]
		e.number(earlier)
		if earlier > 0 {
			return
		}
		e.strings[key] = e.written
	}
	e.raw(unsafe.Slice(unsafe.StringData(s), len(s)))
}

func (e *encoder) typeNumber(t reflect.Type) int {
	if _, known := e.types[t]; !known {
		e.types[t] = len(e.types)
		if nameable(t) {
			e.needs[Record{Kind: Type, Name: spell(t)}] = true
		}
	}
	return e.types[t]
}

func (e *encoder) mapNumber(m reflect.Value) int {
	number, known := e.mapNumbers[m.UnsafePointer()]
	if !known {
		number = len(e.nodes)
		e.mapNumbers[m.UnsafePointer()] = number
		e.nodes, e.unwritten = append(e.nodes, node{typ: e.typeNumber(m.Type()), count: m.Len()}), append(e.unwritten, m)
	}
	return number
}

func opaque(t reflect.Type) refusal { return refusal{Kind: Opaque, Detail: t.String()} }

func allZero(data []byte) bool {
	return !slices.ContainsFunc(data, func(b byte) bool { return b != 0 })
}

func (e *encoder) pointer(at unsafe.Pointer, size uintptr) {
	if size == 0 {
		e.number(emptyTag)
		return
	}
	i := e.find(at)
	if i < 0 { // the survey gave up
		panic(refusal{Kind: Large})
	}
	b := &e.blocks[i]
	if b.node == 0 {
		if b.mixed || !b.variable && ownedByPackage(*b) {
			panic(opaque(reflect.PointerTo(b.elem)))
		}
		e.nodes = append(e.nodes, node{block: b, typ: e.typeNumber(b.elem), count: b.count})
		b.node = len(e.nodes)
	}
	e.number(nodeTag, b.node-1, int(uintptr(at)-b.start()))
}

// ownedByPackage reports whether a block is another package's hidden variable, which it may know by its address.
// The linker puts such a variable near ours, and the heap is far from both.
func ownedByPackage(b block) bool {
	if b.at == unsafe.Pointer(log.Default()) { // which is on the heap
		return true
	}
	const near = 1 << 30
	distance := b.start() - uintptr(unsafe.Pointer(&program)) + near
	return distance < 2*near && b.elem.Kind() == reflect.Struct && b.elem.Name() != "" && b.elem.PkgPath() != program.path && !nameable(b.elem)
}

func (e *encoder) block(b block) {
	slots, data, done := slotsOf(b.elem), b.bytes(), uintptr(0)
	for i := 0; i < b.count && len(slots) > 0; i++ {
		for _, s := range slots {
			from := uintptr(i)*b.elem.Size() + s.offset
			e.raw(data[done:from])
			done = from + s.typ.Size()
			if s.opaque && !s.needless && !allZero(data[from:done]) {
				panic(opaque(s.typ))
			}
			if !s.opaque {
				e.slot(s.typ, unsafe.Add(b.at, from))
			}
		}
	}
	e.raw(data[done:])
}

func (e *encoder) slot(t reflect.Type, at unsafe.Pointer) {
	switch t.Kind() {
	case reflect.String:
		e.text(*(*string)(at))
		return
	case reflect.Struct:
		wall := (*time.Time)(at).Round(0)
		e.block(newBlock(unsafe.Pointer(&wall), wallTimeType, 1))
		return
	}
	word := *(*unsafe.Pointer)(at)
	if word == nil {
		e.number(nilTag)
		return
	}
	switch t.Kind() {
	case reflect.Pointer:
		if name, isGlobal := program.names.Load(word); isGlobal {
			e.named(Global, name.(string))
		} else {
			e.pointer(word, t.Elem().Size())
		}
	case reflect.Func:
		e.named(Func, funcName(t, word))
	case reflect.Slice:
		header := *(*[]byte)(at)
		e.pointer(word, t.Elem().Size()*uintptr(cap(header)))
		e.number(len(header), cap(header))
	case reflect.Interface:
		e.box(reflect.NewAt(t, at).Elem().Elem())
	case reflect.Map:
		e.number(nodeTag, e.mapNumber(reflect.NewAt(t, at).Elem()), 0)
	}
}

func (e *encoder) named(kind Kind, name string) {
	e.number(namedTag)
	e.text(name)
	e.needs[Record{Kind: kind, Name: name}] = true
}

// box writes the value in an interface. A global goes as a whole, since its type may be hidden.
func (e *encoder) box(v reflect.Value) {
	e.charge(boxBytes)
	if name, isGlobal := program.names.Load(wordOf(v)); isGlobal && v.Kind() == reflect.Pointer {
		e.named(Global, name.(string))
		return
	}
	if remake, ok := Remakes[v.Type().String()]; ok {
		e.number(remadeTag)
		e.text(v.Type().String())
		field := v.Elem().FieldByName(remake.Field)
		e.slot(field.Type(), field.Addr().UnsafePointer())
		return
	}
	if _, seen := e.types[v.Type()]; !seen && !nameable(v.Type()) && !isHidden(v.Type()) {
		panic(opaque(v.Type()))
	}
	e.number(nodeTag, e.typeNumber(v.Type()))
	e.block(copyOf(v))
}

// funcName returns the name by which a later program can find a function that has no state.
func funcName(t reflect.Type, closure unsafe.Pointer) string {
	if name, known := program.names.Load(closure); known {
		return name.(string)
	}
	full := runtime.FuncForPC(*(*uintptr)(closure)).Name()
	pkg, name, _ := strings.Cut(full[strings.LastIndex(full, "/")+1:], ".")
	if name == "" || strings.ContainsAny(name, ".[-") || pkg == "main" || pkg == "reflect" || !unicode.IsUpper([]rune(name)[0]) {
		panic(opaque(t))
	}
	return full
}
