"""What an import does or would do, as lines of text."""

from collections.abc import Iterator

from dayi.v1.knowledge_pb2 import ImportFilesResponse, PlannedItem

# Each action's heading in a dry run, and after an import.
ACTIONS = {
    "added": ("To add", ""),
    "updated": ("To update", ""),
    "retired": ("To retire", "Retired"),
    "made_public": ("To make public", "Made public"),
    "made_internal": ("To make internal", "Made internal"),
    "kept_internal": ("Kept internal, as they or their text have been. --public lets anyone be told them",) * 2,
    "still_deleted": ("Deleted by hand, and not brought back. `dayi import --restore-deleted` does that",) * 2,
    "conflicts": ("In conflict, until --overwrite or --keep-existing settles them",) * 2,
}
_FEW = 10


def describe_plan(result: ImportFilesResponse, dry_run: bool) -> Iterator[str]:
    for action, (planned, done) in ACTIONS.items():
        if (total := getattr(result, action)) and (heading := planned if dry_run else done):
            items = [item for item in result.plan if item.action == action]
            # What is added is in the file for the owner to see. The rest is what a preview is for.
            shown = items if dry_run and action != "added" else items[:_FEW]
            yield f"{heading} ({total:,}):"
            yield from (f"  {_line(item)}" for item in shown)
            if total > len(shown):
                yield f"  and {total - len(shown):,} more"


def _line(item: PlannedItem) -> str:
    fields = f" ({', '.join(item.fields)})" if item.fields else ""
    return item.reason or f"{item.id}: {' '.join(item.title.split())}{fields}"
