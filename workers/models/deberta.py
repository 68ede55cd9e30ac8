"""A quicker way to evaluate a DeBERTa-v3 classifier, with the same weights.

The tokens of all inputs go through each linear layer as one matrix of 8-bit integers, so nothing is
spent on padding. Only attention takes the inputs apart, by their length.
"""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from itertools import accumulate, groupby
from typing import Any

import torch
from tokenizers import Tokenizer
from torch import Tensor
from torch.nn.functional import gelu, layer_norm, linear

from workers.models.integers import IntegerAffine

# The longest input.
MAX_TOKENS = 512
EMBEDDINGS = "deberta.embeddings.word_embeddings.weight"
# Any text shows which inputs are outliers, as those are the same for all.
CALIBRATION = (
    ("Edda Varn, a painter from Oslo, sold 40 works in 1950.", "Varn was rich."),
    ("The drug did not lower the level of insulin", "Insulin fell."),
    ("Acme's purchase of Tidewell", "Acme bought Tidewell."),
)


Weights = Mapping[str, Tensor]
Config = Mapping[str, Any]


def is_deberta_v3(config: Config) -> bool:
    return bool(
        config["model_type"] == "deberta-v2"
        and config.get("share_att_key")
        and config.get("position_buckets", 0) > 0
        and config["max_position_embeddings"] == MAX_TOKENS
        and config.get("max_relative_positions", -1) < 1
        and config["hidden_act"] == config["pooler_hidden_act"] == "gelu"
        and not (config["position_biased_input"] or config["type_vocab_size"])
        and not config.get("conv_kernel_size")
    )


class Deberta:
    def __init__(self, weights: Weights, config: Config, tokenizer: Tokenizer) -> None:
        self._words = weights[EMBEDDINGS]
        self._norm = _norm(weights, "deberta.embeddings", config)
        self._pooler, self._classifier = (
            [each.double() for each in _parameters(weights, name)]
            for name in ("pooler.dense", "classifier")
        )
        buckets = weights["deberta.encoder.rel_embeddings.weight"].float()
        buckets = _norm(weights, "deberta.encoder", config)(buckets)
        self._layers = [
            _Layer(weights, f"deberta.encoder.layer.{number}", config, buckets)
            for number in range(config["num_hidden_layers"])
        ]
        self([tokenizer.encode(*pair).ids for pair in CALIBRATION])

    def __call__(self, inputs: Sequence[list[int]]) -> Tensor:
        """The logits of each row of token ids. Neighbours of one length share their attention."""
        lengths = list(map(len, inputs))
        shapes = [(len(list(rows)), length) for length, rows in groupby(lengths)]
        ids = torch.tensor([token for row in inputs for token in row])
        hidden = self._norm(self._words[ids].float())
        for layer in self._layers[:-1]:
            hidden = layer.finish(hidden, layer.attend(hidden, shapes))
        # The classifier reads only each input's first token.
        firsts, last = [0, *accumulate(lengths[:-1])], self._layers[-1]
        hidden = last.finish(hidden[firsts], last.attend(hidden, shapes)[firsts])
        return linear(gelu(linear(hidden.double(), *self._pooler)), *self._classifier)


class _Layer:
    def __init__(self, weights: Weights, name: str, config: Config, buckets: Tensor) -> None:
        def part(path: str) -> tuple[Tensor, Tensor]:
            return _parameters(weights, f"{name}.{path}")

        query, key, value = (part(f"attention.self.{n}_proj") for n in ("query", "key", "value"))
        self._heads = config["num_attention_heads"]
        # Long distances share buckets, so each has its row looked up once and for all.
        self._distances = [
            linear(buckets, weight.float(), bias.float())[_bucket_rows(len(buckets) // 2)]
            .unflatten(1, (self._heads, -1))
            .permute(1, 2, 0)
            .contiguous()
            for weight, bias in (query, key)
        ]
        self._project = _Quantised(query, key, value)
        self._mix = _Quantised(part("attention.output.dense"))
        self._widen = _Quantised(part("intermediate.dense"))
        self._narrow = _Quantised(part("output.dense"))
        self._norms = [
            _norm(weights, f"{name}.{n}", config) for n in ("attention.output", "output")
        ]

    def attend(self, hidden: Tensor, shapes: list[tuple[int, int]]) -> Tensor:
        parts = self._project(hidden).split([rows * length for rows, length in shapes])
        return torch.cat([self._attend(p, *shape) for p, shape in zip(parts, shapes, strict=True)])

    def _attend(self, projected: Tensor, rows: int, length: int) -> Tensor:
        """Disentangled attention (He et al. 2021): word to word, and word to distance both ways."""
        split = projected.view(rows, length, 3, self._heads, -1).permute(2, 0, 3, 1, 4)
        query, key, value = split.contiguous()
        reach = slice(MAX_TOKENS - length + 1, MAX_TOKENS + length)
        far_query, far_key = (table[:, :, reach] for table in self._distances)
        places = torch.arange(length)
        apart = (places[:, None] - places + length - 1).expand(rows, self._heads, -1, -1)
        scores = query @ key.mT + (query @ far_key).gather(3, apart)
        scores += (key @ far_query).gather(3, apart.mT).mT
        attended: Tensor = (scores / (3 * query.shape[3]) ** 0.5).softmax(3) @ value
        return attended.transpose(1, 2).reshape(rows * length, -1)

    def finish(self, hidden: Tensor, attended: Tensor) -> Tensor:
        hidden = self._norms[0](self._mix(attended).add_(hidden))
        widened = gelu(self._widen(hidden))
        return self._norms[1](self._narrow(widened).add_(hidden))


class _Quantised:
    """Linear layers side by side. The first rows that they get show them their outliers."""

    def __init__(self, *layers: tuple[Tensor, Tensor]) -> None:
        self._layers = layers
        self._made: IntegerAffine | None = None

    def __call__(self, rows: Tensor) -> Tensor:
        if self._made is None:
            weight, bias = (torch.cat(parts).float() for parts in zip(*self._layers, strict=True))
            self._made, self._layers = IntegerAffine(weight, bias, rows.abs().amax(0)), ()
        return self._made(rows)


def _parameters(weights: Weights, name: str) -> tuple[Tensor, Tensor]:
    return weights[f"{name}.weight"], weights[f"{name}.bias"]


def _norm(weights: Weights, name: str, config: Config) -> Callable[[Tensor], Tensor]:
    scale, shift = (each.float() for each in _parameters(weights, f"{name}.LayerNorm"))
    options = {"weight": scale, "bias": shift, "eps": config["layer_norm_eps"]}
    return partial(layer_norm, normalized_shape=scale.shape, **options)


def _bucket_rows(buckets: int) -> Tensor:
    """For each distance from -MAX_TOKENS up. Past half of the buckets, they widen steadily."""
    apart, exact = torch.arange(-MAX_TOKENS, MAX_TOKENS), buckets // 2
    far = (apart.abs() / exact).log() / torch.tensor((MAX_TOKENS - 1) / exact).log()
    widened = ((far * (exact - 1)).ceil() + exact) * apart.sign()
    return torch.where(apart.abs() <= exact, apart, widened).long() + buckets
