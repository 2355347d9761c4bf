import asyncio

from dayi_runtime.batching import Batcher


def test_calls_that_arrive_together_share_a_batch_within_each_bot():
    sizes = []

    async def double(bot, items):
        sizes.append((bot, len(items)))
        if bot == "broken":
            raise ValueError(bot)
        return [item * 2 for item in items]

    async def submit():
        batcher = Batcher(double)
        batcher.submit("a", -1).cancel()
        futures = [batcher.submit("a", item) for item in range(300)] + [batcher.submit("broken", 0)]
        return await asyncio.gather(*futures, return_exceptions=True)

    *results, failure = asyncio.run(submit())
    assert results == list(range(0, 600, 2))
    assert isinstance(failure, ValueError)
    assert sizes == [("a", 256), ("a", 45), ("broken", 1)]


def test_with_linger_a_batch_fills_while_the_one_before_is_under_way():
    sizes = []

    async def submit():
        returned = asyncio.Event()

        async def slow(bot, items):
            sizes.append(len(items))
            await returned.wait()
            return items

        batcher, futures = Batcher(slow, linger=60), []
        for item in range(5):
            futures.append(batcher.submit("a", item))
            await asyncio.sleep(0.001)
        returned.set()
        return await asyncio.gather(*futures)

    assert (asyncio.run(submit()), sizes) == ([0, 1, 2, 3, 4], [1, 4])
