"""Runs, in SQLite. Only the seed manager writes; anyone may read."""

import sqlite3
from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any, get_args

import zstandard
from msgspec import json, structs

from bootstrap.errors import ConflictError, NotFoundError
from bootstrap.records import Candidate, Failure, Lead, Review, Round, Run, Seed, Status, StopReason
from bootstrap.runs.tracks import Progress, Step, Track
from bootstrap.settings import Settings

FORMAT_VERSION = 1
_MILLION = 1_000_000


class Store:
    def __init__(self, settings: Settings) -> None:
        path = settings.path("runs.sqlite")
        path.parent.mkdir(parents=True, exist_ok=True)
        self.db = sqlite3.connect(path, timeout=30)
        (version,) = self.db.execute("PRAGMA user_version").fetchone()
        if version > FORMAT_VERSION:
            raise ConflictError(
                f"{path} has format {version}, and this release reads up to {FORMAT_VERSION}. "
                "Upgrade Anchorline to open it."
            )
        if not version:
            self._create_tables()
        self.db.execute("PRAGMA foreign_keys = ON")

    def _create_tables(self) -> None:
        schema = Path(__file__).with_name("schema.sql").read_text()
        self.db.execute("PRAGMA journal_mode = WAL")
        self.db.executescript(
            f"BEGIN IMMEDIATE; {schema} PRAGMA user_version = {FORMAT_VERSION}; COMMIT;"
        )

    def close(self) -> None:
        self.db.close()

    def run_ids(self) -> list[str]:
        """Newest first."""
        return [row[0] for row in self.db.execute("SELECT id FROM runs ORDER BY rowid DESC")]

    def run(self, id_or_name: str) -> Run:
        query = "SELECT request, status, error FROM runs WHERE id = ?1 OR name = ?1"
        row = self.db.execute(query, (id_or_name,)).fetchone()
        if row is None:
            raise NotFoundError(
                f"There is no run named {id_or_name!r}. `anchorline runs` lists those that exist."
            )
        run = json.decode(row[0], type=Run)
        query = "SELECT stop_reason, templates, notes FROM tracks WHERE run = ? ORDER BY number"
        tracks = self.db.execute(query, (run.id,)).fetchall()
        # The reason that most limits the result speaks for the whole run.
        reasons = [reason for reason in get_args(StopReason) if any(t[0] == reason for t in tracks)]
        return structs.replace(
            run,
            status=row[1],
            error=row[2],
            stop_reason=reasons[-1] if row[1] == "finished" else None,
            templates=sum(track[1] for track in tracks),
            notes=tuple(note for track in tracks for note in json.decode(track[2])),
            rounds=tuple(self._rounds(run.id)),
        )

    def _rounds(self, run_id: str) -> Iterator[Round]:
        rows = self.db.execute("SELECT * FROM rounds WHERE run = ? ORDER BY number", (run_id,))
        for _, number, anchors, templates, added, total, counts in rows:
            novelty = round(added / total, 4) if total else 0.0
            yield Round(number, anchors, templates, novelty, json.decode(counts))

    def open_tracks(self, run_id: str) -> list[int]:
        query = "SELECT number FROM tracks WHERE run = ? AND stop_reason IS NULL ORDER BY number"
        return [row[0] for row in self.db.execute(query, (run_id,))]

    def track(self, run_id: str, number: int) -> Track:
        query = "SELECT seeds, round, state, spent FROM tracks WHERE run = ? AND number = ?"
        seeds, done, state, spent = self.db.execute(query, (run_id, number)).fetchone()
        query = "SELECT what, key, accepted FROM reviews WHERE run = ? AND track = ? ORDER BY 1, 2"
        reviews = self.db.execute(query, (run_id, number))
        return Track(
            number,
            json.decode(seeds, type=tuple[Seed, ...]),
            done,
            zstandard.decompress(state) if state else b"",
            json.decode(spent),
            tuple(Review(number, what, key, bool(accepted)) for what, key, accepted in reviews),
        )

    def candidates(self, run_id: str) -> Iterator[tuple[int, Candidate]]:
        """Each with its track's number, best first within a track."""
        return self._records("candidates", run_id, Candidate)

    def leads(self, run_id: str) -> Iterator[tuple[int, Lead]]:
        return self._records("leads", run_id, Lead)

    def _records(self, table: str, run_id: str, kind: type) -> Iterator[tuple[int, Any]]:
        decode: Any = json.Decoder(kind).decode
        query = f"SELECT track, record FROM {table} WHERE run = ? ORDER BY track, rank"
        return ((track, decode(record)) for track, record in self.db.execute(query, (run_id,)))

    def failures(self, run_id: str) -> list[Failure]:
        """Newest first."""
        query = "SELECT record FROM failures WHERE run = ? ORDER BY rowid DESC"
        return [json.decode(row[0], type=Failure) for row in self.db.execute(query, (run_id,))]

    def create(self, run: Run, tracks: Sequence[Sequence[Seed]]) -> None:
        if self.db.execute("SELECT 1 FROM runs WHERE ? IN (id, name)", (run.name,)).fetchone():
            raise ConflictError(
                f"There is already a run named {run.name!r}. Choose another name, or delete it."
            )
        with self.db:
            row = (run.id, run.name, run.status, json.encode(run))
            self.db.execute("INSERT INTO runs (id, name, status, request) VALUES (?, ?, ?, ?)", row)
            self.db.executemany(
                "INSERT INTO tracks (run, number, seeds) VALUES (?, ?, ?)",
                [(run.id, number, json.encode(seeds)) for number, seeds in enumerate(tracks)],
            )

    def set_status(self, run_id: str, status: Status, error: str = "") -> None:
        with self.db:
            query = "UPDATE runs SET status = ?, error = ? WHERE id = ?"
            self.db.execute(query, (status, error, run_id))

    def add_failure(self, run_id: str, failure: Failure) -> None:
        with self.db:
            self.db.execute("INSERT INTO failures VALUES (?, ?)", (run_id, json.encode(failure)))

    def delete(self, run_id: str) -> None:
        with self.db:
            self.db.execute("DELETE FROM runs WHERE id = ?", (run_id,))

    def give_up(self, run_id: str, track: int, note: str) -> None:
        """End a track that cannot start, and let the others go on."""
        with self.db:
            self.db.execute(
                "UPDATE tracks SET stop_reason = 'exhausted', notes = ? WHERE run = ? AND number = ?",
                (json.encode([note]), run_id, track),
            )

    def save(self, run_id: str, track: Track, progress: Progress) -> None:
        """A round is stored whole or not at all."""
        step = progress.step
        exported = sum(
            c.status == "accepted" and c.template.modality == "asserted" for c in step.candidates
        )
        values = (track.round + 1, progress.stop_reason, exported, json.encode(step.notes))
        with self.db:
            self.db.execute(
                "UPDATE tracks SET round = ?, stop_reason = ?, templates = ?, notes = ?, spent = ?,"
                " state = ? WHERE run = ? AND number = ?",
                (*values, json.encode(progress.spent), zstandard.compress(step.state, 1), run_id, track.number),
            )
            self._add_to_round(run_id, track.round + 1, step)
            self._replace("candidates", run_id, track, [_candidate_row(c) for c in step.candidates])
            self._replace("leads", run_id, track, [_lead_row(lead) for lead in step.leads])

    def _add_to_round(self, run_id: str, number: int, step: Step) -> None:
        query = "SELECT * FROM rounds WHERE run = ? AND number = ?"
        *before, counts = (
            self.db.execute(query, (run_id, number)).fetchone() or (0,) * 6 + ("{}",)
        )[2:]
        scores = round(step.added_score * _MILLION), round(step.total_score * _MILLION)
        added = (step.new_anchors, step.new_templates, *scores)
        funnel = json.encode(Counter(json.decode(counts)) + Counter(step.counts), order="sorted")
        row = (run_id, number, *map(sum, zip(before, added, strict=True)), funnel)
        self.db.execute("INSERT OR REPLACE INTO rounds VALUES (?, ?, ?, ?, ?, ?, ?)", row)

    def _replace(self, table: str, run_id: str, track: Track, rows: list[tuple[Any, ...]]) -> None:
        self.db.execute(f"DELETE FROM {table} WHERE run = ? AND track = ?", (run_id, track.number))
        if rows:
            self.db.executemany(
                f"INSERT INTO {table} VALUES (?, ?, ?{', ?' * len(rows[0])})",
                [(run_id, track.number, rank, *row) for rank, row in enumerate(rows)],
            )


def _candidate_row(candidate: Candidate) -> tuple[Any, ...]:
    t = candidate.template
    labels = t.pattern, t.template, candidate.status, t.relation, t.modality
    return *labels, t.score, t.anchors, t.round, json.encode(candidate)


def _lead_row(lead: Lead) -> tuple[Any, ...]:
    return lead.key, lead.anchor.modality, lead.anchor.score, json.encode(lead)
