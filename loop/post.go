package loop

import "sync"

// Post has f run on the loop's goroutine before the next frame reads its input, in the order
// posted. It never blocks. It returns false, and f never runs, if [Loop.Run] has ended.
func (l *Loop) Post(f func()) bool {
	m := &l.mailbox
	m.Lock()
	defer m.Unlock()
	if !m.closed {
		m.posted = append(m.posted, f)
	}
	if m.wake != nil {
		m.wake()
	}
	return !m.closed
}

// A mailbox holds the functions that were posted, until the loop runs them.
type mailbox struct {
	sync.Mutex
	posted []func()
	closed bool
	wake   func() // nil except during a run
}

func (m *mailbox) open(wake func()) {
	m.Lock()
	defer m.Unlock()
	m.closed = false
	m.wake = wake
}

func (m *mailbox) close() {
	m.Lock()
	defer m.Unlock()
	m.closed = true
	m.wake = nil
}

func (m *mailbox) run() {
	m.Lock()
	posted := m.posted
	m.posted = nil
	m.Unlock()

	for _, f := range posted {
		f()
	}
}
