"""The evidence for each template that a run has met."""

from collections import Counter

from msgspec import Struct

from bootstrap.language.reading import Mention
from bootstrap.learning.anchors import AnchorSet
from bootstrap.learning.documents import Fingerprint, independent
from bootstrap.records import Modality


class Sighting(Struct, frozen=True, array_like=True):
    anchor: int
    """The anchor's place in the run's list."""
    page: Fingerprint
    modality: Modality
    wording: str


class Support(Struct, array_like=True):
    sightings: list[Sighting]

    @property
    def modality(self) -> Modality:
        """Asserted, unless the text hardly ever asserts it."""
        seen = Counter(sighting.modality for sighting in self.sightings)
        if seen["asserted"]:
            return "asserted"
        return "planned" if seen["planned"] else "negated"

    @property
    def wording(self) -> str:
        """The commonest. A possessive counts double, as it reads better than 'of'."""
        votes: Counter[str] = Counter()
        for sighting in self.sightings:
            votes[sighting.wording] += 1 + (sighting.modality == "asserted")
        return max(sorted(votes), key=votes.__getitem__)

    def anchors(self) -> list[int]:
        return sorted({s.anchor for s in self.sightings if s.modality != "negated"})

    def documents(self) -> int:
        return independent(s.page for s in self.sightings if s.modality != "negated")


Pool = dict[str, Support]


def add_sighting(pool: Pool, mention: Mention, place: int, anchor: AnchorSet) -> None:
    anchor.note(mention)
    # A template is no evidence for itself.
    if anchor.found_by[:1] == [mention.pattern] and len(anchor.found_by) == 1:
        return
    sighting = Sighting(place, mention.fingerprint, mention.modality, mention.wording)
    pool.setdefault(mention.pattern, Support([])).sightings.append(sighting)
