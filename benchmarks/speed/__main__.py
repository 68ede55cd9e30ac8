"""Measure Anchorline beside its baselines, in one run.

    python -m benchmarks.speed --avx2             every row, in about an hour and a half
    python -m benchmarks.speed parsing start-up   some rows

Run it on a quiet machine, with OPENBLAS_CORETYPE and OPENBLAS_L2_SIZE unset.
"""

import argparse
import os
import tempfile
from pathlib import Path

from benchmarks.speed import applying, learning, sizes
from benchmarks.speed.bench import Bench
from benchmarks.speed.measure import heading, on_one_thread, show

# How each maths library is told to use nothing newer.
AVX2 = {
    "ATEN_CPU_CAPABILITY": "avx2",
    "MKL_ENABLE_INSTRUCTIONS": "AVX2",
    "NPY_DISABLE_CPU_FEATURES": "X86_V4 AVX512_ICL AVX512_SPR",
    "ONEDNN_MAX_CPU_ISA": "AVX2",
    "OPENBLAS_CORETYPE": "Haswell",
}


def parsing(bench):
    found = on_one_thread("parsing", bench.corpus[-1])
    _compare("Tagging and parsing", "words", found, f"{found['same']:.0%} of heads are the same")


def verifying(bench):
    found = on_one_thread("verifying", bench.shared / "gold" / "statements")
    _compare("Verifying", "pairs", found, "F1 {:.3f} against {:.3f}".format(*found["f1"]))


def _compare(work, unit, found, quality):
    detail = f"{found['ours']:,.0f} {unit} a second against {found['stock']:,.0f}; {quality}"
    show(work, f"{found['ours'] / found['stock']:.1f} times faster", detail)


ROWS = {
    "runs": learning.first_runs,
    "kinds": learning.kinds,
    "files": applying.files,
    "source": applying.source,
    "growth": applying.growth,
    "parsing": parsing,
    "verifying": verifying,
    "peers": learning.peers,
    "service": learning.service,
    "scaling": sizes.scaling,
    "start-up": sizes.start_up,
}


def main():
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawTextHelpFormatter
    )
    parser.add_argument("rows", nargs="*", help=", ".join(ROWS))
    parser.add_argument("--shared", type=Path, default=Path("../shared"))
    parser.add_argument("--peers", type=Path, help="the folder of `breds` and `snowball`")
    parser.add_argument("--home", type=Path, help="a folder in which to keep the index and runs")
    parser.add_argument("--avx2", action="store_true", help="let neither side use AVX-512")
    options = parser.parse_args()
    if unknown := set(options.rows) - set(ROWS):
        parser.error(f"There is no row {min(unknown)!r}.")
    os.environ.update(AVX2 if options.avx2 else {})
    heading("Work", "Measured", "Detail")
    with tempfile.TemporaryDirectory() as folder:
        peers = options.peers and options.peers.absolute()
        bench = Bench(options.shared, Path(folder), peers, options.home)
        for row in options.rows or ROWS:
            ROWS[row](bench)


if __name__ == "__main__":
    main()
