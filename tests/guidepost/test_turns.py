import asyncio

from guidepost import turns


async def settle():
    for _ in range(10):
        await asyncio.sleep(0)


class Line:
    def __init__(self):
        self.turns, self.begun, self.tasks, self.ends = turns.Turns(), [], {}, {}

    async def join(self, name, **how):
        async def request():
            async with self.turns.take(**how):
                self.begun.append(name)
                await self.ends[name].wait()

        self.ends[name], self.tasks[name] = asyncio.Event(), asyncio.create_task(request())
        await settle()

    async def finish(self, name):
        self.ends[name].set()
        await settle()


def test_requests_run_one_at_a_time_and_refreshes_last(monkeypatch):
    monkeypatch.setattr(turns, "LENGTH", 999)

    async def run():
        line = Line()
        await line.join("page")
        await line.join("refresh", last=True)
        await line.join("gone")
        await line.join("command")
        line.tasks["gone"].cancel()
        assert line.begun == ["page"]
        await line.finish("page")
        assert line.begun == ["page", "command"]
        await line.finish("command")
        await line.finish("refresh")
        await line.join("later")
        assert line.begun == ["page", "command", "refresh", "later"]

    asyncio.run(run())


def test_a_slow_request_holds_nobody_up_and_passes_its_turn_on_only_once(monkeypatch):
    monkeypatch.setattr(turns, "LENGTH", 0)

    async def run():
        line = Line()
        await line.join("upload")
        turns.LENGTH = 999
        await line.join("command")
        await line.join("page")
        await line.finish("upload")
        assert line.begun == ["upload", "command"]

    asyncio.run(run())


def test_a_turn_that_comes_as_a_request_gives_up_goes_to_the_next(monkeypatch):
    monkeypatch.setattr(turns, "LENGTH", 999)

    async def run():
        line = Line()
        for name in ("first", "gone", "next"):
            await line.join(name)
        line.ends["first"].set()
        await asyncio.sleep(0)
        line.tasks["gone"].cancel()
        await settle()
        assert line.begun == ["first", "next"]

    asyncio.run(run())
