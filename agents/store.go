package agents

import "sync"

// storeBytes bounds a store: it starts afresh once it holds about this much.
const storeBytes = 32 << 20

// A store remembers the results of a pure function. Its zero value is ready, and
// it is safe for concurrent use.
type store[K comparable, V any] struct {
	mu    sync.Mutex
	slots map[K]*slot[V]
	bytes int
}

type slot[V any] struct {
	mu     sync.Mutex
	filled bool
	value  V
}

// get returns the value for a key, which compute gives with its size in bytes.
// Others who want the same value wait for it. An error is not remembered.
func (s *store[K, V]) get(key K, compute func() (V, int, error)) (V, error) {
	s.mu.Lock()
	if s.slots == nil || s.bytes > storeBytes {
		s.slots, s.bytes = map[K]*slot[V]{}, 0
	}
	at := s.slots[key]
	if at == nil {
		at = new(slot[V])
		s.slots[key] = at
	}
	s.mu.Unlock()

	at.mu.Lock()
	defer at.mu.Unlock()
	if !at.filled {
		value, bytes, err := compute()
		if err != nil {
			return value, err
		}
		at.value, at.filled = value, true
		s.mu.Lock()
		defer s.mu.Unlock()
		s.bytes += bytes
	}
	return at.value, nil
}
