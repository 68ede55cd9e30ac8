import subprocess
import sys

from bootstrap.language.words import forms, inflect, lemma


def test_the_tag_tells_found_from_find():
    assert (lemma("found", "VB"), lemma("found", "VBD")) == ("found", "find")


def test_a_prefixed_word_inflects_as_its_stem():
    assert inflect("co-write", "VBD") == "co-wrote"
    assert "re-took" in forms("re-take", "VERB")


def test_words_need_no_model_and_leave_lemminflect_usable():
    script = """
import sys
from bootstrap.language.words import inflect, lemma
assert lemma("blorped", "VBD") == "blorp" and inflect("blorp", "VBG") == "blorping"
assert not {"spacy", "torch", "lemminflect"} & sys.modules.keys()
"""
    subprocess.run([sys.executable, "-c", script], check=True)
