"""What `apply` costs."""

import json
from itertools import islice
from statistics import median

from benchmarks.corpus import documents
from benchmarks.every_pair import scorer, table_f1
from benchmarks.rig import Service
from benchmarks.speed.bench import Stock
from benchmarks.speed.measure import anchorline, measured, on_one_thread, show
from bootstrap import apply

# Relations of CoNLL04, which is news, as Reuters is.
LABELLED = {"kill": "kill", "work_for": "work for", "based_in": "X is based in Y"}
SEEDS = "acquire,buy", "marry,wed", "kill,assassinate"
STORIES = 300, 3_000


def files(bench):
    """The labelled sentences are read in the call that is timed, so they get no more verdicts."""
    gold = bench.shared / "gold" / "statements"
    score, labelled = scorer(gold), bench.folder / "labelled.jsonl"
    sentences = enumerate(score.sentences(gold, "conll04"))
    _write(labelled, ({"url": f"line:{line}", "text": row["text"]} for line, row in sentences))
    for relation, seed in LABELLED.items():
        run = bench.learned(seed)
        ours = bench.first("apply", run, bench.reuters, labelled, "--format=jsonl")
        facts = map(json.loads, ours.output.splitlines())
        evidence = (seen for fact in facts for seen in fact["evidence"])
        found = [e | {"line": int(e["url"][5:])} for e in evidence if e["url"].startswith("line:")]
        f1 = table_f1(found, gold, relation)
        theirs = on_one_thread("every_pair", bench.home, run, bench.reuters, gold, relation)
        ratio = f"{theirs['stock'] / ours.cpu:.0f} times less CPU"
        detail = (
            f"{ours.cpu:.0f} s against {theirs['stock']:,.0f} ({theirs['ours']:,.0f} in 8 bits) "
            f"for {theirs['pairs']:,.0f} pairs; F1 {f1:.2f} against {theirs['f1']:.2f}"
        )
        show(f"`apply` on Reuters, `{seed}`", ratio, detail)


def source(bench):
    stock, patterns, ratios = Stock(bench.corpus, bench.folder), bench.folder / "spacy.json", []
    for seed in SEEDS:
        run = bench.learned(seed)
        anchorline(bench.home, "export", run, "--format=spacy", "-o", patterns)
        theirs = stock.read_sample(patterns)
        ours = bench.first("apply", run, "--source=wiki", "--format=jsonl")
        theirs = (theirs + stock.read_sample(patterns)) / 2
        ratios.append(theirs / ours.cpu)
        detail = f"{ours.cpu:.0f} s against {theirs:,.0f}; {len(ours.output.splitlines()):,} facts"
        show(f"`apply --source`, `{seed}`", f"{ratios[-1]:.0f} times less CPU", detail)
    show("`apply --source`, the median", f"{median(ratios):.0f} times less CPU", "")


def growth(bench):
    """On a running service and without the verdicts' allowance, as a fixed cost would flatter."""
    stories = documents([bench.shared / "corpus/wikinews-0.jsonl.zst"])
    texts, run = [story["text"] for story in islice(stories, STORIES[-1])], bench.learned(SEEDS[0])
    step = STORIES[-1] // STORIES[0]
    with Service(bench.home, workers=2):
        apply(run, text=texts[1::step], max_verdicts=100, home=bench.home)
        for label, shape in (("one long document", "\n\n".join), ("many short ones", list)):
            seconds = []
            for some in (texts[::step], texts):
                bench.empty_caches()
                with measured() as taken:
                    apply(run, text=shape(some), max_verdicts=len(some) // 3, home=bench.home)
                seconds.append(taken.cpu + taken.own)
            detail = f"{seconds[1]:.1f} s against {seconds[0]:.1f}"
            ratio = f"{seconds[1] / seconds[0]:.1f} times the CPU"
            show(f"`apply` on ten times the text, as {label}", ratio, detail)


def _write(path, rows):
    path.write_text("".join(f"{json.dumps(row)}\n" for row in rows))
