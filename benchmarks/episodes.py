"""Cuts many small and large bots, each with questions to answer and to refuse, from train and valid files."""

import random
import string
from pathlib import Path
from typing import NamedTuple

from data_sets import phrasings_by_id, questions, rows

from dayi_models.faq.content import Entry

ENGLISH = ["banking77", "clinc150", "sofmattress", "powerplay11"]
CHINESE = ["zh_smp", "zh_taipei"]  # zh_cic has too many wrong labels to calibrate on
# Entries, and phrasings for each. Bots with few entries are cheap and vary most, so there are more of them.
SHAPES = [(1, 1), (1, 1), (1, 5), (2, 1), (3, 3), (5, 30), (10, 1), (10, 2), (12, 8), (20, 60)]
SHAPES += [(40, 1), (40, 3), (40, 10), (60, 25), (130, 100)]
PAIR_SHAPES = [1, 1, 1, 3, 3, 10, 10, 30, 30, 100, 100, 300]
ASKED = 300


class Episode(NamedTuple):
    name: str
    entries: list[Entry]
    asked: list[tuple[str, str]]  # a question and the right id, which is empty when there is none


def from_faq(data, name, strangers, rng):
    valid = data / "faq" / name / "valid.csv"
    stored = phrasings_by_id(questions(data / "faq" / name / "faq.csv"))
    spare = phrasings_by_id(questions(valid) if valid.exists() else [])
    off_topic = spare.pop("", []) + strangers
    for count, size in SHAPES:
        ids = rng.sample(sorted(stored), len(stored))
        cut = min(count, len(ids) * 7 // 8)
        entries, in_scope = [], []
        for id in ids[:cut]:
            texts = rng.sample(stored[id], len(stored[id]))
            keep = min(size, len(texts) if spare else max(1, len(texts) * 3 // 4))
            entries.append(Entry(id, texts[0], texts[:keep]))
            in_scope += [(text, id) for text in spare.get(id, []) + texts[keep : keep + 20]]
        absent = [text for id in ids[cut:] for text in stored[id][:30]]
        yield Episode(f"{name} {cut}x{size}", entries, _mix(in_scope, absent, off_topic, rng))


def from_pairs(data, name, strangers, rng):
    """One phrasing an entry, asked in other words, and look-alike questions that mean something else."""
    pairs = rng.sample(rows(data / "pairs" / name / "valid.csv"), 3000)
    same = [pair for pair in pairs if pair["duplicate"] == "1"]
    different = [pair for pair in pairs if pair["duplicate"] == "0"]
    for count in PAIR_SHAPES:
        hits, misses = rng.sample(same, count), rng.sample(different, count // 3)
        entries = [Entry(text, text) for text in {pair["a"]: None for pair in hits + misses}]
        asked = _mix([(pair["b"], pair["a"]) for pair in hits], [p["b"] for p in different[:300]], strangers, rng)
        yield Episode(f"{name} {count}x1", entries, asked + [(pair["b"], "") for pair in misses])


def written_bots():
    """The bots of small_bots.txt, as lists of (question, same, different)."""
    bots = {}
    for line in Path(__file__).with_name("small_bots.txt").read_text(encoding="utf-8").splitlines():
        if line.startswith("["):
            lines = bots[line.strip("[]")] = []
        elif line and not line.startswith("#"):
            answered, different = line.split("! ")
            question, _, same = answered.strip().partition(" = ")
            lines.append((question, same.split(" | "), different.split(" | ")))
    return bots


def from_written(chinese, rng):
    """Public sets have broad intents. These have narrow entries, as real FAQs do, and near misses for them."""
    bots = written_bots()
    noise = bots.pop("noise")[chinese][2]
    own = {name: lines for name, lines in bots.items() if name.isascii() != chinese}
    for name, lines in own.items():
        strangers = [text for other in own if other != name for _, _, different in own[other] for text in different]
        for count, size in [(1, 1), (1, 1), (1, 1), (1, 2), (3, 1), (3, 2), (7, 1), (10, 1), (10, 1), (10, 2), (10, 3)]:
            chosen = rng.sample(lines, min(count, len(lines)))
            entries, asked = [], []
            for question, same, different in chosen:
                same = rng.sample(same, len(same))
                entries.append(Entry(question, question, same[: size - 1]))
                asked += [(text, question) for text in same[size - 1 :]]
                asked.append((_retyped(question, rng), question))
                asked += [(text, "") for text in (*different, rng.choice(noise), rng.choice(strangers))]
            yield Episode(f"written {len(entries)}x{size}", entries, asked)


def _retyped(question, rng):
    """With a typing slip, or with the words that people put around a question."""
    place = rng.randrange(len(question))
    frames = (
        ["hi, {}", "{} thanks", "quick question: {}", "I was wondering, {}"]
        if question.isascii()
        else ["你好，{}", "请问{}", "{}，谢谢", "想咨询一下{}"]
    )
    return rng.choice([question[:place] + question[place + 1 :], rng.choice(frames).format(question)])


def _mix(in_scope, absent, off_topic, rng):
    """About two in three have an entry. The rest are on a missing topic, off topic, or nonsense."""
    chosen = rng.sample(in_scope, min(ASKED, len(in_scope)))
    count = max(1, len(chosen) // 4)
    refused = rng.sample(absent, min(count, len(absent))) + rng.sample(off_topic, count)
    refused += [_nonsense(rng.choice(off_topic), rng) for _ in range(1 + count // 6)]
    return chosen + [(text, "") for text in refused]


def _nonsense(like, rng):
    if like.isascii():
        return " ".join("".join(rng.choices(string.ascii_lowercase, k=rng.randint(2, 7))) for _ in range(2))
    return "".join(chr(rng.randint(0x4E00, 0x5A00)) for _ in range(rng.randint(2, 6)))


def episodes(data, chinese):
    rng = random.Random(0)
    faqs, pairs = (CHINESE, "zh_lcqmc") if chinese else (ENGLISH, "quora")
    pools = {name: [text for text, _ in rng.sample(questions(data / "faq" / name / "faq.csv"), 300)] for name in faqs}
    if chinese:
        pools["shop"] = [text for text, _ in rng.sample(questions(data / "faq/zh_cic/faq.csv"), 300)]
    general = [pair["b"] for pair in rng.sample(rows(data / "pairs" / pairs / "valid.csv"), 300)]
    for name in faqs:
        # Sets that share a domain would label each other's questions wrongly.
        others = [text for other in pools if other != name and other not in ENGLISH[:2] for text in pools[other]]
        for _ in range(2 if chinese else 1):
            yield from from_faq(data, name, others + general, rng)
    yield from from_written(chinese, rng)
    yield from from_pairs(data, pairs, [text for pool in pools.values() for text in pool], rng)
