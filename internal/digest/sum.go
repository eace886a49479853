package digest

// A Sum stands for one aspect of a game. It is zero for a game that has nothing of the kind.
type Sum struct {
	Name  string // for messages, and in recordings
	Role  Role
	Value uint32
}

// A Role says what it means that a sum differs.
type Role uint8

// The roles.
const (
	Plain  Role = iota
	Count       // its Value is a number of things
	Detail      // it is of the things that were last counted, so it differs whenever that does
	Rest        // it differs whenever another does, and else if the same parts are put together otherwise
)
