from urllib.parse import quote

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bootstrap.errors import AnchorlineError
from bootstrap.settings import Models, Settings, load_settings


def test_a_flag_beats_the_environment_which_beats_the_file(tmp_path, monkeypatch):
    (tmp_path / "anchorline.toml").write_text("max_rounds = 1\nmax_runs = 1\nmax_pages = 1\n")
    monkeypatch.setenv("ANCHORLINE_MAX_ROUNDS", "2")
    monkeypatch.setenv("ANCHORLINE_MAX_RUNS", "2")
    settings = load_settings(home=tmp_path, max_rounds=3)
    assert (settings.max_rounds, settings.max_runs, settings.max_pages) == (3, 2, 1)


@pytest.mark.parametrize("text", ["token = 987654321", "workers = " + "[" * 100_000])
def test_a_bad_file_is_refused_without_showing_a_secret(tmp_path, text):
    (tmp_path / "anchorline.toml").write_text(text)
    with pytest.raises(AnchorlineError) as raised:
        load_settings(home=tmp_path)
    assert "987654321" not in str(raised.value)


@given(st.text("XYZ/@:#%é9", min_size=4))
def test_no_secret_is_shown(secret):
    for settings in (
        Settings(token=secret),
        Settings(brave_api_key=secret),
        Settings(redis_url=f"redis://:{quote(secret, safe='')}@host"),
        Settings(redis_url=f"unix:///run/redis?password={quote(secret, safe='')}"),
        Settings(opensearch_url=f"https://admin:{secret}@host:9200"),
    ):
        assert settings.redact(f"it was {secret} then") == "it was *** then"
        assert secret not in repr(settings)


def test_models_differ_by_name_and_any_verifier_can_be_left_unused():
    here = Settings(parser_model="/a/small", verifier="org/nli").models()
    assert not here.unmet_by(Settings(parser_model="/b/small", verifier="/c/nli").models())
    assert not Models("small", "none").unmet_by(here)
    assert here.unmet_by(Models("small", "none")) == "the verifier 'none', not 'nli'"
