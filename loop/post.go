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
	return !m.closed
}

// A mailbox holds the functions that were posted, until the loop runs them.
type mailbox struct {
	sync.Mutex
	posted []func()
	closed bool
}

func (m *mailbox) setClosed(closed bool) {
	m.Lock()
	defer m.Unlock()
	m.closed = closed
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
