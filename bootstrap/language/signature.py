"""A signature: the types that a relation's two slots take."""

from functools import cached_property
from typing import Literal

from msgspec import Struct

from bootstrap.language.fillers.filler import YEAR, Filler
from bootstrap.language.fillers.types import NAME_TYPES


class SlotTypes(Struct, frozen=True, dict=True):
    types: tuple[str, ...] = ()
    """The commonest first. With none, any name or term will do."""
    strict: bool = False
    """Whether the user set them. If not, they bar no name, as a name's type is often mistaken."""
    described: bool = False
    """Whether a common noun may stand in a slot of names, as "police" does."""
    years: bool = False
    """Whether a date must have a year, and is given as that."""

    def admits(self, filler: Filler) -> bool:
        if self.years and not YEAR.fullmatch(filler.key):
            return False
        if self.strict:
            return filler.type in self.types or filler.kind in self.types
        if filler.kind == "name":
            return not self.types or bool({*self.types} - {"date", "amount"})
        return filler.type in self.types or (
            filler.kind == "term" and (self.takes_terms or self.described)
        )

    def is_typical(self, filler: Filler) -> bool:
        if self.strict or self.years or not self.types:
            return self.admits(filler)
        return filler.type in self.types or (self.takes_names and _is_uncertain(filler))

    def misfit(self, filler: Filler) -> float:
        """How far the filler's type speaks against a statement, in the verifier's log odds."""
        if self.strict or not self.types or filler.type == self.types[0]:
            return 0
        return 0.5 if self.is_typical(filler) else 1.5 if filler.kind == "name" else 1

    @cached_property
    def takes_terms(self) -> bool:
        return not self.types or bool({*self.types} - {*NAME_TYPES, "date", "amount"})

    @cached_property
    def takes_names(self) -> bool:
        return not self.types or not {*self.types}.isdisjoint(NAME_TYPES)

    @cached_property
    def shape(self) -> Literal["name", "number", "any"]:
        """What shows in the text without a parse."""
        if self.takes_terms:
            return "any"
        numbers = bool({*self.types} & {"date", "amount"})
        return "any" if numbers and self.takes_names else "number" if numbers else "name"


class Signature(Struct, frozen=True, dict=True):
    x: SlotTypes = SlotTypes()
    y: SlotTypes = SlotTypes()
    has_object: bool = True
    """Whether a verb may have an object besides X and Y, as in "X sold oil to Y"."""

    @cached_property
    def names(self) -> int:
        """How many of the slots take nothing but names."""
        return [self.x.shape, self.y.shape].count("name")

    @cached_property
    def is_between_terms(self) -> bool:
        return self.x.takes_terms and self.y.takes_terms

    def is_typical(self, x: Filler, y: Filler) -> bool:
        return self.x.is_typical(x) and self.y.is_typical(y)

    def is_leading(self, x: Filler, y: Filler) -> bool:
        """Whether each has its slot's commonest type, which a template without a word relies on."""
        if self.x.years or self.y.years:  # A year tells so much that any usual type will do.
            return self.is_typical(x, y)
        return not self.misfit(x, y)

    def misfit(self, x: Filler, y: Filler) -> float:
        return self.x.misfit(x) + self.y.misfit(y)


def _is_uncertain(filler: Filler) -> bool:
    """The parser calls any word that it does not know an organization, a surname most of all."""
    lone = filler.text.istitle() and " " not in filler.text
    return filler.type == "name" or (lone and filler.type in ("organization", "product", "group"))
