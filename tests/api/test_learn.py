import socket

import pytest

from bootstrap import AnchorlineError, export, learn, search
from tests.support import command, mistake, records


def wordings(learned):
    return {template.template: template for template in learned}


def test_the_loop_learns_templates_with_real_evidence(acquisitions):
    run = acquisitions.run
    assert run.stop_reason in ("converged", "exhausted")
    assert run.rounds[1].new_anchors > 0
    found = wordings(acquisitions)
    assert found["Y was sold to X"].relation != "entailed_by_seed"
    assert "X's takeover of Y" in found
    assert not {"X acquired Y", "X bought Y", "X sued Y", "X supplied Y"} & found.keys()
    scores = [template.score for template in acquisitions]
    assert scores == sorted(scores, reverse=True)
    evidence = found["Y was sold to X"].evidence[0]
    assert evidence.sentence in [hit.sentence for hit in search("sample", evidence.y)]


def test_anchors_that_the_seed_never_joins_are_found(acquisitions):
    sentences = [[e.sentence for e in a.evidence] for a in export("acquisitions", "anchors")]
    assert any(not any("acquired" in s or "bought" in s for s in each) for each in sentences)


def test_an_asymmetric_seed_does_not_learn_its_mirror(service):
    found = wordings(learn("defeat,beat", source="sample"))
    assert "Y lost to X" in found
    assert not {"Y defeated X", "Y beat X", "X lost to Y"} & found.keys()


def test_opposite_verbs_are_called_so(service):
    learned = learn("buy,sell", source="sample", max_rounds=1)
    assert "'X bought Y' and 'X sold Y' are opposite" in learned.run.notes[0]
    assert learned.run.stop_reason == "max_rounds"


def test_the_classical_method_needs_no_verifier(service):
    learned = learn("acquire,buy", source="sample", verifier="none")
    assert not learned.run.options.verify
    assert "Y was sold to X" in wordings(learned)


def test_a_budget_is_not_called_convergence(service):
    assert learn("acquire,buy", source="sample", max_sentences=10).run.stop_reason == "budget"


def test_an_empty_result_explains_itself(service):
    result = command("learn", "rain", "--source", "sample")
    assert result.stdout == ""
    assert "Add more text" in result.stderr or "add more text" in result.stderr


def test_a_verb_that_the_text_lacks_does_not_stop_other_seeds(acquisitions):
    learned = learn("ossify", "acquire,buy", source="sample")
    assert list(learned) == list(acquisitions)
    assert "'ossify'" in learned.run.notes[0]
    with pytest.raises(AnchorlineError, match="No sentence of the source holds 'ossify'"):
        learn("ossify", source="sample")


def test_the_command_gives_what_the_function_gives(acquisitions, tmp_path):
    (tmp_path / "seeds.csv").write_text("Verb 1;Verb 2\nAcquired;Buy\n")
    printed = records("learn", "--seeds", tmp_path / "seeds.csv", "--source", "sample")
    assert printed == records("export", "acquisitions")
    assert [row["template"] for row in printed] == [t.template for t in acquisitions]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["acquire,buy", "--source", "absent"], "no source named 'absent'"),
        (["--source", "sample"], "no seeds"),
        (["", "--source", "sample"], "not one or two verbs"),
        (["--seeds", "absent.csv", "--source", "sample"], "Cannot read 'absent.csv'"),
        (["buy", "--source", "sample", "--max-rounds", "0"], "max_rounds cannot be '0'"),
    ],
)
def test_mistakes_are_named(sample, arguments, message):
    assert message in mistake("learn", *arguments)


def test_a_missing_parser_model_is_named(tmp_path):
    assert "'absent_model'" in mistake(
        "serve", "--home", tmp_path, "--port", 0, "--parser-model", "absent_model"
    )


def test_a_port_in_use_is_named(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        assert f"port {port}" in mistake("serve", "--home", tmp_path, "--port", port)
