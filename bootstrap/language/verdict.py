"""What the verifier says of one pair. It stands apart, so that its readers load no NumPy."""

from msgspec import Struct


class Verdict(Struct, frozen=True, array_like=True):
    """Log odds that the premise entails the hypothesis, and that it contradicts it."""

    entails: float
    contradicts: float
