"""Which of a folder's files are imported with it."""

from collections.abc import Iterator
from pathlib import Path, PurePath

_DEPENDENCIES = {"node_modules", "bower_components", "site-packages", "__pycache__"}
_OUTPUT = {"_site", "_build", "_book"}
# These may as well be sections of a manual, so it takes more than the name to tell.
_PERHAPS_OUTPUT = {"build", "dist", "out", "public", "site", "target"}
_PROJECT_FILES = (
    "package.json mkdocs.yml mkdocs.yaml hugo.toml hugo.yaml config.toml _config.yml conf.py pyproject.toml Makefile"
).split()
_WRITTEN = {".md", ".markdown", ".mdx", ".rst"}  # what a site is built from


def is_hidden(within_folder: PurePath) -> bool:
    """A folder's hidden files, and the lock files of Word and Excel, are not imported with it."""
    return any(part.startswith((".", "~$")) for part in within_folder.parts)


def is_dependency(within_folder: PurePath) -> bool:
    return not _DEPENDENCIES.isdisjoint(within_folder.parts)


def files_in(folder: Path, notes: list[str]) -> list[Path]:
    files = []
    for parent, folders, names in folder.walk():
        for name in sorted(folders):
            if is_hidden(PurePath(name)):
                folders.remove(name)
            elif _is_generated(parent / name):
                folders.remove(name)
                notes.append(f"{parent / name} holds dependencies or build output, and was skipped.")
        for path in (parent / name for name in sorted(names) if not is_hidden(PurePath(name))):
            if path.exists() and not path.resolve().is_relative_to(folder.resolve()):
                notes.append(f"{path} is a link that leads out of the folder, and was skipped.")
            elif path.is_file():
                files.append(path)
    return sorted(files)


def _is_generated(folder: Path) -> bool:
    if folder.name in _DEPENDENCIES | _OUTPUT or (folder / "pyvenv.cfg").exists():
        return True
    if folder.name not in _PERHAPS_OUTPUT:
        return False
    suffixes = set(_suffixes(folder))
    if ".html" not in suffixes:
        return folder.name == "dist"
    if any((folder.parent / name).exists() for name in _PROJECT_FILES):
        return True
    return _WRITTEN.isdisjoint(suffixes) and not _WRITTEN.isdisjoint(_suffixes(folder.parent))


def _suffixes(folder: Path) -> Iterator[str]:
    for _, folders, names in folder.walk():
        folders[:] = [name for name in folders if name not in _DEPENDENCIES and not name.startswith(".")]
        yield from (PurePath(name).suffix.lower() for name in names)
