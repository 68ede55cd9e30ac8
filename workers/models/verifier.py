"""A natural language inference model, behind a cache."""

from collections.abc import Sequence
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

from more_itertools import constrained_batches

from bootstrap.language.verdict import Verdict
from workers.cache import Cache
from workers.models.lexicon import Lexicon
from workers.models.versions import version_of

if TYPE_CHECKING:  # It loads PyTorch, which a run whose verdicts are cached never needs.
    from workers.models.inference_model import Classifier, Model

# More tokens than this at once leave the processor's cache.
BATCH_TOKENS = 512

_SEPARATOR = "\x1f"


class Verifier:
    def __init__(self, model: str, cache_folder: Path) -> None:
        self._name = model
        self._cache = Cache(cache_folder, f"{version_of(model)} 2", Verdict)

    def judge(self, pairs: Sequence[tuple[str, str]]) -> list[Verdict]:
        """A verdict for each premise and hypothesis. Of a very long pair, the ends go unread."""
        keys = {_SEPARATOR.join(pair): pair for pair in pairs}
        texts = [_SEPARATOR.join(pair) for pair in pairs]
        return self._cache.get(texts, lambda new: self.judge_afresh([keys[key] for key in new]))

    @cached_property
    def lexicon(self) -> Lexicon:
        return Lexicon(self._model.tokenizer, self._model.embeddings)

    def judge_afresh(self, pairs: list[tuple[str, str]]) -> list[Verdict]:
        ids = (self._model.tokenizer.encode(*pair).ids for pair in pairs)
        rows = sorted(enumerate(ids), key=lambda row: len(row[1]))
        verdicts: dict[int, Verdict] = {}
        for batch in constrained_batches(rows, BATCH_TOKENS, get_len=lambda row: len(row[1])):
            inputs = dict(batch)
            verdicts.update(zip(inputs, self._verdicts(list(inputs.values())), strict=True))
        return [verdicts[place] for place in range(len(pairs))]

    def _verdicts(self, inputs: Sequence[list[int]]) -> list[Verdict]:
        import torch

        with torch.inference_mode():
            chances = self._classify(inputs).double().softmax(-1)
        labels = {label.lower()[:6]: place for place, label in self._model.labels.items()}
        entails = chances[:, labels["entail"]]
        contradicts = chances[:, labels["contra"]] if "contra" in labels else entails * 0
        odds = torch.stack([entails, contradicts], 1).logit(1e-6).round(decimals=2)
        return [Verdict(*row) for row in odds.tolist()]

    @cached_property
    def _classify(self) -> "Classifier":
        return self._model.classifier()

    @cached_property
    def _model(self) -> "Model":
        from workers.models.inference_model import load

        return load(self._name)
