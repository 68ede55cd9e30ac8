"""Quicker ways to evaluate spaCy's network, with the same weights and the same decisions."""

from typing import Any

import numpy as np
import torch
from spacy.pipeline import DependencyParser, EntityRecognizer
from spacy.strings import get_string_id
from spacy.tokens import Doc
from thinc.api import Model, Ragged, chain

from bootstrap.language.fillers.types import LABELS
from workers.models.affine import Affine

# Thinc's own.
_NORM_EPSILON = 1e-8
_NAME_TAGS = frozenset(map(get_string_id, ("NNP", "NNPS")))


class Network:
    """A part that is not built as in spaCy's English CPU models runs as it is."""

    def __init__(self, nlp: Any) -> None:
        self._nlp, self._own_strings = nlp, len(nlp.vocab.strings)
        finders = [name for name in nlp.pipe_names if "doc.ents" in nlp.get_pipe_meta(name).assigns]
        labels = {label for name in finders for label in nlp.pipe_labels.get(name, ())}
        self.is_general = labels <= LABELS.keys()
        """False for a model that was trained on a domain, and has entity labels of its own."""
        self._transitions: dict[str, _Transitions] = {}
        for name, part in nlp.pipeline:
            for layer in list(part.model.walk()) if hasattr(part, "model") else ():
                if layer.name == "maxout>>layernorm":
                    layer.layers[:] = [_fused(*layer.layers)]
                elif layer.name.startswith("extract_features>>list2ragged"):
                    _embed_each_word_once(layer)
            if _is_plain_parser(part):
                self._transitions[name] = _Transitions(part)

    @property
    def new_strings(self) -> int:
        return len(self._nlp.vocab.strings) - self._own_strings

    def tokenise(self, texts: list[str]) -> list[Doc]:
        return list(map(self._nlp.make_doc, texts))

    def annotate(self, docs: list[Doc], entities: bool) -> None:
        for name, part in self._nlp.pipeline:
            if name == "ner" and not entities:
                continue
            # Only a name has a type to find, and the first word's capital shows none.
            chosen = [doc for doc in docs if name != "ner" or self._could_name(doc)]
            if name in self._transitions:
                self._transitions[name].parse(chosen)
            elif hasattr(part, "pipe"):
                list(part.pipe(chosen, batch_size=len(docs)))
            else:
                list(map(part, chosen))

    def _could_name(self, doc: Doc) -> bool:
        return not self.is_general or not _NAME_TAGS.isdisjoint(doc.to_array("TAG").tolist())


def _embed_each_word_once(embedding: Any) -> None:
    """Hash embeddings ignore context, and most words of a batch are repeats."""

    def forward(model: Any, words: Any, is_train: bool) -> tuple[Any, None]:
        places: dict[tuple[int, ...], int] = {}
        rows = [places.setdefault(row, len(places)) for row in map(tuple, words.data.tolist())]
        distinct = model.ops.asarray(list(places), dtype="uint64")
        vectors = model.layers[0].predict(Ragged(distinct, model.ops.asarray1i([len(places)])))
        return Ragged(vectors.data[rows], words.lengths), None

    names = [layer.name for layer in embedding.layers]
    if names[:2] == ["extract_features", "list2ragged"]:
        end = names.index("ragged2list")
        embedding.layers[2:end] = [Model("once", forward, layers=[chain(*embedding.layers[2:end])])]


def _fused(maxout: Any, norm: Any) -> Any:
    """With each piece's units side by side, their maximum is taken in vector instructions."""
    weight, bias = _parameters(maxout, "W", "b")
    width, pieces = bias.shape
    affine = Affine(weight.transpose(0, 1).flatten(0, 1), bias.T.flatten())
    scale, shift = _parameters(norm, "G", "b")

    def forward(model: Any, words: Any, is_train: bool) -> tuple[Any, None]:
        best = affine(torch.from_numpy(words)).view(-1, pieces, width).amax(1)
        return torch.layer_norm(best, [width], scale, shift, _NORM_EPSILON).numpy(), None

    return Model("fused", forward)


def _is_plain_parser(part: Any) -> bool:
    """Greedy, with a maxout layer and then a linear one, and trained on all of its moves."""
    return (
        isinstance(part, DependencyParser | EntityRecognizer)
        and part.cfg["beam_width"] == 1
        and part.model.attrs["has_upper"]
        and part.model.get_ref("lower").get_dim("nP") > 1
        and not part.model.attrs["unseen_classes"]
    )


class _Transitions:
    """Scores the moves of a whole batch at once. spaCy's loop takes a lock for each feature.

    A state is described by the words in a few roles, such as the top of the stack. What each word
    would add in each role is computed beforehand, so a step only has to sum some rows of a table.
    """

    def __init__(self, parser: Any) -> None:
        self._parser = parser
        self._vectors, lower, self._scores = parser.model.layers
        self._scores.ops = lower.ops  # spaCy gives this layer BLIS, whatever the others use.
        weight, bias, absent = _parameters(lower, "W", "b", "pad")
        self._roles, self._width, self._pieces, _ = weight.shape
        self._effects = Affine(weight.transpose(1, 2).flatten(0, 2), None)
        self._absent = absent.transpose(2, 3).flatten()
        self._bias = bias.T.flatten().numpy()
        self._words_in_roles = parser.model.predict([Doc(parser.vocab, ["a"])]).get_token_ids

    def parse(self, docs: list[Doc]) -> None:
        states = self._parser.moves.init_batch(docs)
        if unfinished := [state for state in states if not state.is_final()]:
            table = self._table(docs)
            while unfinished:
                scores = self._scores.predict(self._hidden(unfinished, table))
                unfinished = self._parser.transition_states(unfinished, scores)
        self._parser.set_annotations(docs, states)

    def _table(self, docs: list[Doc]) -> torch.Tensor:
        """A role that no word fills is given as word -1, so its rows come last."""
        vectors = np.pad(self._vectors.predict(docs), [(0, 1), (0, 0)])
        effects = self._effects.forward(torch.from_numpy(vectors))
        effects[-1] = self._absent
        return effects.view(-1, self._pieces * self._width)

    def _hidden(self, states: list[Any], table: torch.Tensor) -> Any:
        rows = (self._words_in_roles(states) * self._roles + np.arange(self._roles)) % len(table)
        sums = torch.nn.functional.embedding_bag(torch.from_numpy(rows), table, mode="sum")
        return (sums.numpy() + self._bias).reshape(-1, self._pieces, self._width).max(1)


def _parameters(layer: Any, *names: str) -> list[torch.Tensor]:
    return [torch.tensor(layer.get_param(name)) for name in names]
