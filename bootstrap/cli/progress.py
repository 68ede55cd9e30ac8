"""Tell a run's progress on standard error."""

from bootstrap.cli.options import say
from bootstrap.records import Run


class Narrator:
    def __init__(self) -> None:
        self._phase = ""

    def __call__(self, run: Run) -> None:
        if run.phase and run.phase != self._phase:
            self._phase = run.phase
            say(run.phase)
        if run.status == "finished":
            summarise(run)


def summarise(run: Run) -> None:
    for done in run.rounds:
        say(
            f"Round {done.number} added {done.new_anchors} anchors and {done.new_templates} "
            f"templates (novelty {done.novelty:.2f})."
        )
    for note in run.notes:
        say(note)
    say(
        f"Run {run.name} is {run.status} ({run.stop_reason or run.error or 'no reason to stop'}), "
        f"with {run.templates} templates."
    )


def report_pairs(done: int, total: int) -> None:
    if done < total:
        say(f"Scored {done:,} of {total:,} pairs.")
