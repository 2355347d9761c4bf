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
