"""The commands and their options. Each imports its work when it runs, which keeps `--help` quick."""

import gc
import os
from pathlib import Path
from typing import Annotated, Literal

import typer
from typer import Argument, Option

app = typer.Typer(
    help="Dayi (答疑) answers your customers with your own words, and says so when it doesn't know.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
)

Bot = Annotated[str, Option(metavar="NAME", help="The bot to use.")]
Json = Annotated[bool, Option("--json", help="Print JSON alone.")]
Overwrite = Annotated[
    bool, Option("--overwrite", help="Let the files win any conflict. If no file has changed, undo edits by hand.")
]
KeepExisting = Annotated[bool, Option("--keep-existing", help="Let what is stored win any conflict.")]
Tags = Annotated[list[str] | None, Option("--tag", metavar="KEY:VALUE", help="Consider only content with this tag.")]
Internal = Annotated[
    bool | None,
    Option(
        "--internal/--public",
        help="Whether only callers with a key are told what the files bring. "
        "By default, threads are internal unless they are from Stack Exchange, and the rest is public.",
    ),
]
Columns = Annotated[
    str,
    Option(metavar="ROLE=COLUMN,…", help="What a table's columns hold, by title or letter: question=B,answer=Reply."),
]
Quick = Annotated[bool, Option("--quick", help="Stop at the first release, and do not go on to tune the encoder.")]
NoTrain = Annotated[bool, Option("--no-train", help="Leave the training to a server or a trainer.")]
AsPublic = Annotated[bool, Option("--public", help="Ask as a customer does, who is told nothing internal.")]
Explain = Annotated[bool, Option("--explain", help="Show what each stage scored, and how long it took.")]
_PATHS = (
    "FAQ sheets, threads and labelled pairs (.csv, .tsv, .xlsx, .xls, .jsonl), documents (.md, .txt, .html, .docx, "
    ".pdf), another product's export (.zip, .json, .qna, .yml), a Stack Exchange dump, or folders of them."
)


@app.command()
def serve(
    paths: Annotated[list[Path] | None, Argument(help=_PATHS)] = None,
    bot: Bot = "default",
    host: Annotated[str, Option(help="The address to listen on.")] = "127.0.0.1",
    port: Annotated[int, Option(min=0, max=65535, help="For the chat page, WebSocket and HTTP.")] = 8000,
    grpc_port: Annotated[int | None, Option(min=1, max=65535, help="Also serve the gRPC services here.")] = None,
    open_page: Annotated[bool, Option("--open", help="Open the chat page in a browser.")] = False,
    overwrite: Overwrite = False,
    keep_existing: KeepExisting = False,
    internal: Internal = None,
    columns: Columns = "",
    quick: Quick = False,
) -> None:
    """Import files, then serve every bot."""
    from dayi_cli import importing, running, serving

    files = importing.Import(
        paths or [],
        bot,
        overwrite=overwrite,
        keep_existing=keep_existing,
        internal=internal,
        columns=columns,
        quick=quick,
    )
    running.run(serving.serve(files, host, port, grpc_port, open_page))


@app.command("import")
def import_(
    paths: Annotated[list[Path], Argument(help=_PATHS)],
    bot: Bot = "default",
    dry_run: Annotated[bool, Option("--dry-run", help="Change nothing, and show what would change.")] = False,
    overwrite: Overwrite = False,
    keep_existing: KeepExisting = False,
    internal: Internal = None,
    columns: Columns = "",
    quick: Quick = False,
    restore_deleted: Annotated[bool, Option("--restore-deleted", help="Bring back what was deleted by hand.")] = False,
    no_train: NoTrain = False,
    as_json: Json = False,
) -> None:
    """Import files, train and publish, whether or not a server is running."""
    from dayi_cli import importing, running

    files = importing.Import(paths, bot, dry_run, overwrite, keep_existing, internal, columns, quick, restore_deleted)
    running.run(importing.import_command(files, not no_train, as_json))


@app.command()
def ask(
    question: str,
    bot: Bot = "default",
    tags: Tags = None,
    public: AsPublic = False,
    explain: Explain = False,
    as_json: Json = False,
) -> None:
    """Ask one question."""
    from dayi_cli import asking, running

    running.run(asking.ask(asking.Asking(bot, tags or [], not public, explain, as_json), question))


@app.command()
def chat(
    bot: Bot = "default", tags: Tags = None, public: AsPublic = False, explain: Explain = False, as_json: Json = False
) -> None:
    """Talk to a bot in the terminal."""
    from dayi_cli import asking, running

    running.run(asking.chat(asking.Asking(bot, tags or [], not public, explain, as_json)))


@app.command("eval")
def evaluate(
    test: Annotated[Path, Argument(help="Rows of question,id. An empty id means: should refuse.")],
    bot: Bot = "default",
    as_json: Json = False,
) -> None:
    """Score a bot on labelled questions."""
    from dayi_cli import evaluation, running

    running.run(evaluation.evaluate(bot, test, as_json))


@app.command()
def export(
    file: Annotated[Path, Argument(help="Ends in .csv, .xlsx or .jsonl.")],
    bot: Bot = "default",
    azure: Annotated[bool, Option("--azure", help="Write Azure question answering's table, as .tsv or .xlsx.")] = False,
    as_json: Json = False,
) -> None:
    """Write a bot's content to a file. Only .jsonl holds all of it, and only a backup its settings and keys."""
    from dayi_cli import exporting, running

    running.run(exporting.export(bot, file, azure, as_json))


@app.command()
def backup(
    file: Annotated[Path, Argument(help="A zip file, whatever its name.")],
    bot: Annotated[str, Option(hidden=True)] = "default",
    as_json: Json = False,
) -> None:
    """Write every bot, with its settings, keys and history, to one file. A server may be running."""
    from dayi_cli import backups, running

    with running.explained():
        backups.backup(file, as_json)


@app.command()
def restore(
    file: Annotated[Path, Argument(help="What `dayi backup` wrote.")],
    no_train: NoTrain = False,
    bot: Annotated[Literal["default"], Option(hidden=True)] = "default",  # Naming another would not spare the rest.
    as_json: Json = False,
) -> None:
    """Replace every bot with those of a backup. Stop the server first."""
    from dayi_cli import backups, running

    running.run(backups.restore(file, not no_train, as_json))


@app.command("duplicates")
def list_duplicates(
    bot: Bot = "default",
    top: Annotated[int, Option(min=1, max=2**31 - 1, help="How many pairs to show.")] = 1_000,
    as_json: Json = False,
) -> None:
    """List the entries and threads that ask the same thing."""
    from dayi_cli import duplicates, running

    running.run(duplicates.list_duplicates(bot, top, as_json))


@app.command()
def train(
    model: Annotated[
        Literal["jcmm", "jcmmc", "bidaf", "reader", "rcnn"],
        Argument(help="A paper's model, or `reader` for an adapter like the default reader's."),
    ],
    data: Annotated[
        list[Path],
        Option(
            metavar="DIR",
            help="faq.csv and test.csv; for rcnn, train.csv and test.csv of labelled pairs; "
            "for a reader, train and test files in SQuAD's format.",
        ),
    ],
    output: Annotated[Path | None, Option(metavar="DIR", help="Where to save a reader. By default, ./MODEL.")] = None,
    epochs: Annotated[int | None, Option(min=1, help="Passes over the data, for a reader or rcnn.")] = None,
    decoder: Annotated[Literal["tag", "pointer"], Option(help="For bidaf.")] = "tag",
    bot: Annotated[str, Option(hidden=True)] = "default",
    as_json: Json = False,
) -> None:
    """Run a model's training recipe, and print its test scores. No bot needs this."""
    from dayi_cli import running

    if model in ("jcmm", "jcmmc"):
        from dayi_cli import evaluation

        return running.run(evaluation.evaluate_model(model, data, as_json))
    from dayi_cli import training

    with running.explained():
        return training.train(training.Training(model, data, output or Path(model), epochs, decoder), as_json)


@app.command()
def service(
    name: Annotated[
        Literal[
            "gateway", "knowledge", "classifier", "matcher", "reader", "similarity", "summarizer", "experts", "trainer"
        ],
        Argument(help="It finds the others at DAYI_KNOWLEDGE_URL, DAYI_CLASSIFIER_URL and so on."),
    ],
    host: Annotated[str, Option(help="The address to listen on.")] = "127.0.0.1",
    port: Annotated[int | None, Option(min=1, max=65535, help="By default, where the others look for it.")] = None,
    status_port: Annotated[
        int | None, Option(min=1, max=65535, help="Serve /healthz, /readyz and /metrics here.")
    ] = None,
    bot: Annotated[str, Option(hidden=True)] = "default",
) -> None:
    """Run one part of Dayi as its own process, for every bot."""
    from dayi_cli import running
    from dayi_cli.service import run_service

    running.run(run_service(name, host, port, status_port))


@app.command()
def key() -> None:
    """Replace the admin key that Dayi made, if it is lost. A server takes the new one when it next starts."""
    from dayi_cli import output, running
    from dayi_runtime.auth import make_admin_key
    from dayi_runtime.errors import invalid
    from dayi_runtime.settings import load_settings

    with running.explained():
        if (settings := load_settings()).admin_key:
            raise invalid("DAYI_ADMIN_KEY is set, and is the admin key.")
        output.say(make_admin_key(settings))


@app.command()
def migrate() -> None:
    """Create or upgrade the database's tables. Whatever opens the database does this too."""
    from dayi_cli import output, running
    from dayi_runtime.settings import load_settings
    from dayi_services.knowledge.database import Database

    with running.explained():
        Database(load_settings())
    output.note("The database is up to date.")


def main() -> None:
    # Questions run side by side, and each one's arithmetic is too small to share out. NumPy reads this on import.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    # gRPC would log around each start of a training process, and pause its threads for one that never uses it.
    os.environ.setdefault("GRPC_ENABLE_FORK_SUPPORT", "0")
    os.environ.setdefault("GRPC_VERBOSITY", "NONE")
    gc.set_threshold(100_000)  # Starting up makes many objects and little garbage.
    app()
