package plain

import (
	"reflect"
	"unsafe"

	"github.com/ticklab/ticklab/engine/gmp"
)

// address returns the pointer that a channel or a map is.
func address[C any](c C) unsafe.Pointer { return *(*unsafe.Pointer)(unsafe.Pointer(&c)) }

// unnamed marks a channel of the program that will take its name from its first use.
type unnamed struct{}

// Made follows make(chan T). The index fills the site's name in.
func Made[C any](site *Site, c C, index int) C {
	made(site, c, index)
	return c
}

func made(site *Site, c any, index int) {
	v := reflect.ValueOf(c)
	switch m := gmp.Here(site); {
	case m != nil && site.Name == "":
		m.Keep(v.UnsafePointer(), unnamed{})
	case m != nil:
		m.Label(v.UnsafePointer(), index)
		m.NewChannel(v.UnsafePointer(), v.Cap())
	case live() != nil:
		live().Makes(v.UnsafePointer())
	}
}

// Make is make(chan T, capacity) for a checker.
func Make[T any](name string, capacity int) chan T {
	return Made(&Site{Name: name}, make(chan T, capacity), gmp.None)
}

// channelOf returns the model of a real channel.
func channelOf(m *gmp.Model, site *Site, c any) *gmp.Channel {
	v := reflect.ValueOf(c)
	key := v.UnsafePointer()
	if key == nil {
		return nil
	}
	switch kept := m.Kept(key).(type) {
	case *gmp.Channel:
		return kept
	case nil:
		return adopt(m, site, v)
	}
	return m.NewChannel(key, v.Cap())
}

func nameOf(site *Site) string {
	if site == nil {
		return ""
	}
	return site.Name
}

// Sender is the first half of a send. The value comes in a call of its own, so that it need only be assignable.
type Sender[T any] struct {
	site *Site
	c    chan<- T
}

// Send begins c <- v.
func Send[T any](site *Site, c chan<- T) Sender[T] { return Sender[T]{site, c} }

// Value ends c <- v.
func (s Sender[T]) Value(v T) {
	if gmp.CurrentHost() == nil {
		s.c <- v
		return
	}
	send(s.site, s.c, v)
}

func send(site *Site, c, v any) {
	if m := gmp.Here(site); m != nil {
		m.Send(channelOf(m, site, c), v)
		return
	}
	channel := reflect.ValueOf(c)
	live().Changes(channel.UnsafePointer())
	block(func() { channel.Send(valueOf(channel.Type().Elem(), v)) })
}

// Recv is <-c.
func Recv[T any](site *Site, c <-chan T) T {
	v, _ := Recv2(site, c)
	return v
}

// Recv2 is v, ok := <-c.
func Recv2[T any](site *Site, c <-chan T) (v T, ok bool) {
	if gmp.CurrentHost() == nil {
		v, ok = <-c
		return v, ok
	}
	received, ok := receive(site, c)
	v, _ = received.(T)
	return v, ok
}

func receive(site *Site, c any) (any, bool) {
	if m := gmp.Here(site); m != nil {
		return m.Receive(channelOf(m, site, c))
	}
	channel := reflect.ValueOf(c)
	if channel.Len() > 0 {
		live().Changes(channel.UnsafePointer())
	}
	var v reflect.Value
	var ok bool
	block(func() { v, ok = channel.Recv() })
	return v.Interface(), ok
}

// Close is close(c).
func Close(site *Site, c any) {
	if m := gmp.Here(site); m != nil {
		m.Close(channelOf(m, site, c))
		return
	}
	channel := reflect.ValueOf(c)
	if l := live(); l != nil {
		l.Changes(channel.UnsafePointer())
	}
	channel.Close()
}

// Len is len(c).
func Len(site *Site, c any) int {
	if m := gmp.Here(site); m != nil {
		return m.Len(channelOf(m, site, c))
	}
	return reflect.ValueOf(c).Len()
}
