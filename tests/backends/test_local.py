import pytest

from bootstrap.backends import local, local_snapshot
from bootstrap.backends.base import Clause, Query
from bootstrap.backends.local import LocalSource
from bootstrap.documents.records import Document
from bootstrap.documents.sentences import split
from bootstrap.errors import ConflictError

ADA = split(Document("u:ada", "Ada Quill", "Ada Quill sails. She was born in Tréal. Read on."))
BEN = split(Document("u:ben", "Ben Orr", "Read on. He was born in Kest. O'Brien: (x) met Ada."))


@pytest.fixture
def source(tmp_path):
    source = LocalSource(tmp_path / "news")
    source.add([ADA, BEN])
    return source


def texts(source, *clauses):
    return {sentence.text for sentence in source.sample(Query(clauses), 100)}


def test_matching_ignores_case_accents_and_punctuation(source):
    assert texts(source, Clause(("TREAL",))) == {"She was born in Tréal."}
    assert texts(source, Clause(("o'brien: (x",))) == {"O'Brien: (x) met Ada."}
    assert texts(source, Clause(("born Kest",), slop=1)) == {"He was born in Kest."}
    assert texts(source, Clause(("born Kest", "?"))) == set()


@pytest.mark.parametrize("union", [1, 100])
def test_a_title_stands_in_for_a_name(source, monkeypatch, union):
    monkeypatch.setattr(local_snapshot, "MAX_UNION", union)
    source.add([split(Document("u:2", "Quill, Ada", "She left."))])
    ada = Clause(("Ada Quill",), title="ada quill", stand_ins=("she", "he"))
    assert texts(source, ada) == {"Ada Quill sails.", "She was born in Tréal.", "She left."}
    assert texts(source, Clause((), title="Orr")) == set(BEN.sentences)
    assert (
        texts(source, Clause((), title="Nobody")) == texts(source, Clause((), title="?")) == set()
    )


def test_a_repeated_sentence_is_sampled_once_and_scanned_for_each_page(source):
    query = Query.of("read")
    assert [s.page.id for s in source.sample(query, 5)] == [min(ADA.page.id, BEN.page.id)]
    assert [s.page.id for s in source.scan(query)] == sorted(source.pages(query))
    assert (source.count(query), source.count(Query())) == (2, 6)


def test_samples_follow_the_order_of_hashes(source):
    everything = source.sample(Query(), 100)
    assert [s.hash for s in everything] == sorted({s.hash for s in source.scan(Query())})
    assert source.sample(Query(), 2, after=everything[1].hash) == everything[2:4]
    assert source.sample(Query(), 0) == source.sample(Query(), 5, after=2**63 - 1) == []


def test_a_document_comes_back_whole_and_is_added_once(source):
    assert source.document(BEN.page.id) == BEN
    assert source.document(BEN.page.id, slice(1, 2)).sentences == BEN.sentences[1:2]
    assert source.document(1) is None
    assert source.add([ADA, ADA]) == 0


def test_a_view_never_shows_later_documents(source, tmp_path):
    version, later = source.version(), split(Document("u:3", "Ada Quill", "She was born twice."))
    LocalSource(tmp_path / "news").add([later])
    view = source.at(version)
    assert source.version() > version
    assert (source.count(Query.of("born")), view.count(Query.of("born"))) == (3, 2)
    assert (view.info().documents, view.info().sentences) == (2, 6)
    assert view.document(later.page.id) is None


def test_an_interrupted_add_keeps_whole_commits(tmp_path, monkeypatch):
    def interrupted():
        yield ADA
        yield split(Document("u:3", "", "Lost for now."))
        raise KeyboardInterrupt

    monkeypatch.setattr(local, "SENTENCES_PER_COMMIT", 3)
    source = LocalSource(tmp_path / "news")
    with pytest.raises(KeyboardInterrupt):
        source.add(interrupted())
    assert texts(source) == set(ADA.sentences)
    assert source.add([ADA, BEN]) == 1


def test_a_newer_format_is_refused(source, tmp_path):
    (tmp_path / "news/format").write_text("99")
    with pytest.raises(ConflictError, match="Upgrade"):
        LocalSource(tmp_path / "news")


def test_a_source_that_is_made_again_has_another_identity(tmp_path):
    first = LocalSource(tmp_path / "news")
    (tmp_path / "news/identity").unlink()  # As the first release left it.
    identities = [first.identity()]
    for _ in range(2):
        first.add([split(Document("u", "", "Ann bought one."))])
        assert LocalSource(tmp_path / "news").identity() == identities[-1]
        first.delete()
        first = LocalSource(tmp_path / "news")
        identities.append(first.identity())
    assert len(set(identities)) == 3
