"""All that a `templates` track knows between rounds."""

from msgspec import Struct

from bootstrap.language.verifier import Verdict
from bootstrap.learning.anchors import AnchorSet
from bootstrap.learning.pool import Pool
from bootstrap.learning.profiles import Profile


class Judgement(Struct, frozen=True, array_like=True):
    forward: Verdict
    """From the template to the seed."""
    backward: Verdict


class State(Struct):
    seeds: dict[str, str]
    """The pattern and wording of each half of the seed. Templates are judged against the first."""
    anchors: list[AnchorSet] = []
    pool: Pool = {}
    profiles: dict[str, Profile] = {}
    judgements: dict[str, Judgement] = {}
    accepted: dict[str, int] = {}
    """The round in which each template was first accepted."""
    finders: list[str] = []
    """The templates that may find anchors in the next round."""
    arguments: tuple[str, str] = ("X", "Y")
    """What fills the slots in the sentences that the verifier reads."""
    symmetric: bool = False

    @property
    def seed(self) -> str:
        return next(iter(self.seeds))
