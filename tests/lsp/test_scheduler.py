import asyncio
import threading

from zhtypo.lsp.scheduler import Scheduler


async def test_a_long_job_that_pauses_lets_an_edit_finish_first():
    scheduler, order = Scheduler(), []
    begun, edited, resumed = (threading.Event() for _ in range(3))

    def long():
        begun.set()
        edited.wait()
        scheduler.pause()
        order.append("long")
        resumed.set()

    def edit():
        edited.set()
        # Time enough for the other to go on, if it would.
        resumed.wait(0.2)
        order.append("edit")

    backlog = asyncio.ensure_future(scheduler.run(long, urgent=False, length=100_000))
    await asyncio.to_thread(begun.wait)
    await asyncio.gather(backlog, scheduler.run(edit, urgent=True))
    assert order == ["edit", "long"]
