"""Times `dayi import --dry-run` on a sheet of 100,000 entries, from the command's start to its end."""

import csv
import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from dayi_services.knowledge.files.formats import write_file
from dayi_services.knowledge.files.workbook import write_rows
from dayi_services.knowledge.records import Record

ROWS = 100_000


def pair(number: int) -> list[str]:
    if number % 2:
        return [f"订单{number}什么时候发货？", f"订单{number}将在付款后两个工作日内发出，您可以在订单页查看物流。"]
    return [f"When does order {number} ship?", f"Order {number} ships within two working days, and you can track it."]


def main() -> None:
    pairs = [pair(number) for number in range(ROWS)]
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        with (folder / "faq.csv").open("w", encoding="utf-8", newline="") as file:
            csv.writer(file).writerows([["question", "answer"], *pairs])
        (folder / "faq.xlsx").write_bytes(write_rows("FAQ", [["question", "answer"], *pairs]))
        entries = [Record(str(number), *texts) for number, texts in enumerate(pairs, 1)]
        (folder / "azure.tsv").write_bytes(write_file("azure.tsv", entries))
        for sheet in ("faq.csv", "faq.xlsx", "azure.tsv"):
            command = [Path(sys.executable).with_name("dayi"), "import", folder / sheet, "--dry-run"]
            start = time.perf_counter()
            done = subprocess.run(command, env=os.environ | {"DAYI_HOME": name}, check=True, capture_output=True)
            print(f"{sheet:<10}{time.perf_counter() - start:5.1f} s  {done.stdout.decode().splitlines()[0]}")


if __name__ == "__main__":
    main()
