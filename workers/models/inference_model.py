"""Load the verifier's model, and spare it the work that cannot change a verdict."""

import json
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

import torch
from huggingface_hub import hf_hub_download
from safetensors.torch import load_file
from tokenizers import Tokenizer

from bootstrap.errors import AnchorlineError
from workers.models import integers
from workers.models.deberta import EMBEDDINGS, MAX_TOKENS, Deberta, is_deberta_v3
from workers.models.versions import REVISIONS

Classifier = Callable[[Sequence[list[int]]], torch.Tensor]
"""From rows of token ids to logits, none of which depends on the other rows."""


class Model(NamedTuple):
    tokenizer: Tokenizer
    labels: dict[int, str]
    embeddings: torch.Tensor
    classifier: Callable[[], Classifier]
    """It takes a second to prepare, and a comparison of words does without it."""


def load(name: str) -> Model:
    """The hub is asked only for what is not on this machine."""
    loader = _from_files if name in REVISIONS and integers.AVAILABLE else _through_transformers
    options = {"revision": REVISIONS.get(name, "main")}
    with suppress(OSError, ValueError, AnchorlineError):
        return _cut_short(loader(name, local_files_only=True, **options))
    try:
        return _cut_short(loader(name, local_files_only=False, **options))
    except (OSError, ValueError) as error:
        raise AnchorlineError(
            f"Cannot load the verifier {name!r}: {str(error).splitlines()[0]} "
            "Set verifier to a model on the Hugging Face hub, a folder, or `none`."
        ) from error


def _cut_short(model: Model) -> Model:
    model.tokenizer.no_padding()
    model.tokenizer.enable_truncation(MAX_TOKENS)
    return model


def _from_files(name: str, **options: Any) -> Model:
    """Transformers takes three seconds and 200 MB to load, and our own model needs none of it."""
    path = partial(hf_hub_download, name, **options)
    config = json.loads(Path(path("config.json")).read_bytes())
    tokenizer, weights = Tokenizer.from_file(path("tokenizer.json")), path("model.safetensors")
    labels = {int(place): label for place, label in config["id2label"].items()}
    # The embeddings, half of the model, stay in its file, which workers map and share. The rest is
    # mapped apart from them, and so is let go once it has been quantised.
    embeddings = load_file(weights)[EMBEDDINGS]

    def classifier() -> Classifier:
        return Deberta(load_file(weights) | {EMBEDDINGS: embeddings}, config, tokenizer)

    return Model(tokenizer, labels, embeddings, classifier)


def _through_transformers(name: str, **options: Any) -> Model:
    import transformers

    transformers.logging.disable_progress_bar()
    tokenizer = transformers.AutoTokenizer.from_pretrained(name, **options)
    # Without a tokenizer's files, Transformers makes one that knows no word.
    if set(tokenizer("the")["input_ids"]) <= set(tokenizer.all_special_ids):
        raise AnchorlineError(
            f"The verifier {name!r} has no tokenizer. Save the model's tokenizer beside it."
        )
    model = transformers.AutoModelForSequenceClassification.from_pretrained(name, **options).eval()
    config, backend = model.config.to_dict(), tokenizer.backend_tokenizer
    if not any(label.lower().startswith("entail") for label in config["id2label"].values()):
        raise AnchorlineError(
            f"The verifier {name!r} has no label named 'entailment'. "
            "Set verifier to a natural language inference model."
        )

    def classifier() -> Classifier:
        if is_deberta_v3(config) and integers.AVAILABLE:
            return Deberta(model.state_dict(), config, backend)
        return partial(_one_at_a_time, model.float(), tokenizer.sep_token_id)

    return Model(backend, config["id2label"], model.get_input_embeddings().weight.data, classifier)


def _one_at_a_time(model: Any, separator: int, inputs: Sequence[list[int]]) -> torch.Tensor:
    def segments(row: list[int]) -> dict[str, torch.Tensor]:
        if getattr(model.config, "type_vocab_size", 0) < 2:
            return {}
        return {"token_type_ids": (torch.arange(len(row)) > row.index(separator)).long()[None]}

    return torch.cat([model(torch.tensor([row]), **segments(row)).logits for row in inputs])
