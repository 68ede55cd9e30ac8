import asyncio
import time

import pytest

from bootstrap.web.politeness import REQUESTS_AT_ONCE, NotYetError, Turns, back_off, retry_after
from tests.servers import private_redis


@pytest.fixture(scope="module")
def redis():
    with private_redis() as connection:
        yield connection


def visit_together(redis, host, delay, stay):
    """Six workers, which share only Redis. When each got its turn, and how many were inside."""
    inside, seen, began = set(), [], time.monotonic()

    async def visit(turns):
        async with turns.turn(host, delay, began + 60):
            inside.add(turns)
            seen.append((time.monotonic() - began, len(inside)))
            await asyncio.sleep(stay)
            inside.remove(turns)

    async def everyone():
        await asyncio.gather(*(visit(Turns(redis)) for _ in range(6)))

    asyncio.run(everyone())
    return seen


def test_the_delay_holds_across_workers(redis):
    turns = visit_together(redis, "a.example", delay=0.1, stay=0)
    assert all(when >= 0.099 * number for number, (when, _) in enumerate(turns))


def test_a_host_has_few_requests_at_once(redis):
    turns = visit_together(redis, "b.example", delay=0, stay=0.1)
    assert max(crowd for _, crowd in turns) == REQUESTS_AT_ONCE


def test_a_hold_by_one_worker_keeps_the_others_away_and_is_never_shortened(redis):
    Turns(redis).hold("c.example", 500)
    Turns(redis).hold("c.example", 1)
    with pytest.raises(NotYetError) as raised:
        visit_together(redis, "c.example", delay=0, stay=0)
    assert raised.value.seconds > 400


@pytest.mark.parametrize(
    ("header", "seconds"),
    [
        ("120", 120),
        ("Thu, 01 Jan 1970 00:01:40 GMT", 60),
        ("soon", 0),
        ("", 0),
        ("9" * 400, 86_400),
    ],
)
def test_retry_after(header, seconds):
    assert retry_after(header, now=40) == seconds


def test_back_off_doubles_from_twice_the_delay():
    assert [back_off(attempt, delay=1) for attempt in range(3)] == [2, 4, 8]
