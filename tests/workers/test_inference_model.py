from pathlib import Path

import pytest
from huggingface_hub import try_to_load_from_cache
from transformers import AutoTokenizer

from bootstrap import AnchorlineError
from bootstrap.settings import DEFAULT_VERIFIER
from workers.models.inference_model import load
from workers.models.verifier import Verifier
from workers.models.versions import REVISIONS


def test_a_folder_without_a_tokenizer_is_refused(tmp_path):
    for name in ("config.json", "model.safetensors"):
        found = try_to_load_from_cache(DEFAULT_VERIFIER, name, revision=REVISIONS[DEFAULT_VERIFIER])
        (tmp_path / name).symlink_to(Path(found))
    with pytest.raises(AnchorlineError, match="has no tokenizer"):
        load(str(tmp_path))


def test_a_copy_of_the_model_in_a_folder_gives_the_same_verdicts(tmp_path):
    """The default model is read from its files, and any other through Transformers."""
    revision, folder = REVISIONS[DEFAULT_VERIFIER], tmp_path / "model"
    AutoTokenizer.from_pretrained(DEFAULT_VERIFIER, revision=revision)  # It fetches more files.
    config = try_to_load_from_cache(DEFAULT_VERIFIER, "config.json", revision=revision)
    folder.symlink_to(Path(config).parent)
    pairs = [("Acme bought Tidewell.", "Acme owns Tidewell."), ("Jo won.", "Jo lost.")]
    ours, copied = (
        Verifier(name, tmp_path).judge(pairs) for name in (DEFAULT_VERIFIER, str(folder))
    )
    assert ours == copied
