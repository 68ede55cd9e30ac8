"""What a sample of a template's own sentences shows: how it is worded, and what fills its slots."""

from collections.abc import Iterable

from msgspec import Struct

from bootstrap.language.reading import Mention


class Profile(Struct):
    hits: int
    """Sentences that hold the template's words."""
    parts: int
    """How many slices those are cut into, and then how many have been read."""
    read: int = 0
    parsed: int = 0
    matched: int = 0
    kinds: dict[str, int] = {}
    xs: dict[str, int] = {}
    ys: dict[str, int] = {}
    wordings: dict[str, int] = {}

    def add(self, parsed: int, mentions: Iterable[Mention]) -> None:
        self.read += 1
        self.parsed += parsed
        for mention in mentions:
            self.matched += 1
            _count(self.kinds, f"{mention.x.kind} {mention.y.kind}")
            _count(self.xs, mention.x.key.rpartition(" ")[2])
            _count(self.ys, mention.y.key.rpartition(" ")[2])
            _count(self.wordings, mention.wording)

    @property
    def frequency(self) -> float:
        """An estimate of how often the template stands in the whole source."""
        return self.hits * (self.matched + 0.5) / (self.parsed + 1)

    def share(self, kinds: str) -> float:
        return self.kinds.get(kinds, 0) / max(self.matched, 1)


def _count(counts: dict[str, int], key: str) -> None:
    counts[key] = counts.get(key, 0) + 1
