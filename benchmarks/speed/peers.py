"""What BREDS and Snowball spend on acquisitions. They are GPL, so they have a Python of their own.

python -m venv PEERS && PEERS/bin/pip install breds snowball-extractor nltk==3.8.1
micromamba create --prefix DATA --channel conda-forge --no-deps nltk_data
NLTK_DATA=DATA/lib/nltk_data python -m benchmarks.speed facts --peers PEERS/bin
"""

import json
import tempfile

from benchmarks.corpus import documents
from benchmarks.speed.measure import on_one_thread, timed
from bootstrap.documents.extraction import extract
from bootstrap.documents.raw import Raw
from bootstrap.documents.records import SplitDocument

# They read one story in this many. Their clustering grows faster than the text, so scaling their
# time up in proportion is in their favour.
STEP = 6
THRESHOLDS = ("--similarity", 0.6, "--confidence", 0.6)
# BREDS needs word vectors. Training them is not counted.
TRAIN_VECTORS = """
from gensim.models import Word2Vec
Word2Vec(corpus_file="../tagged.txt").wv.save_word2vec_format("../vectors.bin", binary=True)
"""


def peer_seconds(programs, path, seeds, folder):
    """CPU seconds for the whole file: to tag its entities, and for each peer after that."""
    rows = list(documents([path]))[::STEP]
    pages = [extract(Raw("", row["text"])) for row in rows]
    sentences = [s for page in pages if isinstance(page, SplitDocument) for s in page.sentences]
    (folder / "sentences.json").write_text(json.dumps(sentences))
    tagging = on_one_thread("tag_entities", folder / "sentences.json", folder / "tagged.txt")
    (folder / "seeds.txt").write_text("\n".join(["e1:ORG", "e2:ORG", *map(";".join, seeds), ""]))
    _seconds([programs / "python", "-c", TRAIN_VECTORS], folder)
    peers = {
        "Snowball": [programs / "snowball"],
        "BREDS": [programs / "breds", "--word2vec", "../vectors.bin"],
    }
    return tagging * STEP, {name: _scaled(command, folder) for name, command in peers.items()}


def _scaled(command, folder):
    """Starting is paid once, so only what the sample adds to a tenth of itself is scaled."""
    lines = (folder / "tagged.txt").read_text().splitlines(keepends=True)
    (folder / "few.txt").write_text("".join(lines[::10]))
    command = [*command, *THRESHOLDS, "--positive_seeds", "../seeds.txt", "--sentences"]
    few, sample = (_seconds([*command, f"../{name}.txt"], folder) for name in ("few", "tagged"))
    return sample + (sample - few) / 0.9 * (STEP - 1)


def _seconds(command, folder):
    """In an empty folder, since both reuse whatever they find in the current one."""
    return timed(command, cwd=tempfile.mkdtemp(dir=folder)).cpu
