import os
from contextlib import closing

import pytest

from zhtypo.system.streaming import ahead, in_order
from zhtypo.system.workers import Workers


@pytest.fixture
def elsewhere():
    """Makes a call in another process, as this one takes none until it asks for a result."""
    with closing(Workers(2)) as workers:

        def call(function, *arguments):
            made = workers.submit(function, arguments, 10)
            assert made.done.wait(120)
            return workers.result(made)

        yield call


def test_calls_run_in_one_other_process_and_the_environment_stays(elsewhere):
    before = dict(os.environ)
    assert elsewhere(os.getpid) == elsewhere(os.getpid) != os.getpid()
    assert elsewhere(print, "What a library prints is no answer.", "x" * 100_000) is None
    assert elsewhere(str.upper, "a" * 1_000_000) == "A" * 1_000_000
    assert dict(os.environ) == before


def test_an_error_or_a_death_reaches_the_caller(elsewhere):
    with pytest.raises(ValueError, match="'x'"):
        elsewhere(int, "x")
    with pytest.raises(TypeError, match="pickle"):
        elsewhere(len, (each for each in ()))
    for _ in range(2):
        with pytest.raises(ChildProcessError, match="a worker died"):
            elsewhere(os._exit, 1)


def test_a_little_work_stays_in_this_process():
    with closing(Workers(8)) as workers:
        calls = [workers.submit(os.getpid, (), 0.01) for _ in range(20)]
        assert set(map(workers.result, calls)) == {os.getpid()}


def test_one_failure_among_many_calls_costs_only_its_own_result():
    workers = Workers(1)
    one, error, two = workers.result(workers.submit_each(int, [("1",), ("x",), ("2",)], 0))
    assert (one, two) == (1, 2)
    assert "ValueError" in str(error)


@pytest.mark.parametrize("jobs", [1, 3])
def test_a_stream_keeps_its_order(jobs):
    assert list(in_order(str, range(20_000), jobs)) == list(map(str, range(20_000)))


def test_reading_ahead_is_bounded_by_size():
    taken = []
    stream = ahead((taken.append(size) or size for size in (1, 2, 3, 50, 4, 5)), lambda n: n, 6)
    seen = [(size, len(taken)) for size in stream]
    assert seen == [(1, 3), (2, 4), (3, 4), (50, 4), (4, 6), (5, 6)]
