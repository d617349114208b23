"""A table that is keyed by machine integers."""

from typing import Any, Final, Generic, TypeVar, final

from mypy_extensions import i64

T = TypeVar("T")
_GOLDEN: Final[i64] = 0x1E37_79B9_7F4A_7C15  # an odd number with no pattern in its bits


def scattered(key: i64) -> i64:
    """A number of 30 bits, which is unrelated to those of similar keys."""
    return ((key ^ (key >> 32)) * _GOLDEN >> 33) & 0x3FFF_FFFF


@final
class _Entry:
    def __init__(self, key: i64, value: Any, following: "_Entry | None") -> None:
        self.key: Final = key
        self.value = value
        self.following: Final = following  # in the same slot


@final
class IntMap(Generic[T]):
    """Compiled, it is several times faster than a dict, which makes an object of every key."""

    def __init__(self) -> None:
        self.size: i64 = 0
        self._slots: list[_Entry | None] = [None] * 32

    def get(self, key: i64) -> T | None:
        entry = self._find(key)
        return None if entry is None else entry.value

    def put(self, key: i64, value: T) -> None:
        entry = self._find(key)
        if entry is not None:
            entry.value = value
            return
        if self.size >= len(self._slots):
            self._grow()
        _enter(self._slots, key, value)
        self.size += 1

    def _find(self, key: i64) -> _Entry | None:
        slots = self._slots
        entry = slots[_slot(slots, key)]
        while entry is not None and entry.key != key:
            entry = entry.following
        return entry

    def _grow(self) -> None:
        """The old slots are left as they are, since another thread may be reading them."""
        slots: list[_Entry | None] = [None] * (4 * len(self._slots))
        for entry in self._slots:
            while entry is not None:
                _enter(slots, entry.key, entry.value)
                entry = entry.following
        self._slots = slots


def _slot(slots: list[_Entry | None], key: i64) -> i64:
    count: i64 = len(slots)  # a power of two
    return scattered(key) & (count - 1)


def _enter(slots: list[_Entry | None], key: i64, value: object) -> None:
    slot = _slot(slots, key)
    slots[slot] = _Entry(key, value, slots[slot])
