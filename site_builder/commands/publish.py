"""`publish`: make an edition of the reviews that are due, build, and upload."""

import argparse
import sys
from functools import partial

from site_builder import arguments
from site_builder.build.last_build import LastBuild
from site_builder.build.run import Publishing, Run, reviews
from site_builder.catalog.catalog import Catalog
from site_builder.content.folder import Folder
from site_builder.editing import completion, editions_file, needs
from site_builder.editing.writer import writing
from site_builder.editions import views
from site_builder.files import Source, readable
from site_builder.invocation import command
from site_builder.model.edition import Edition
from site_builder.pages.feeds import LONGEST_FEED
from site_builder.problems import listed
from site_builder.upload import destinations
from site_builder.upload.delivery import Delivery
from site_builder.upload.destination import Site


def add_arguments(parser: argparse.ArgumentParser) -> None:
    arguments.add_build(parser)
    meaning = "upload to git+URL[#BRANCH], rclone:REMOTE:PATH, HOST:PATH or a folder"
    parser.add_argument("--to", metavar="DEST", type=_destination, help=meaning)
    arguments.add_at(parser)
    arguments.add_quiet(parser)
    meaning = "upload although DEST holds other files, another site or editions that are not here"
    parser.add_argument("--take-over", action="store_true", help=meaning)


def _destination(text: str) -> str:
    if fault := destinations.fault_of(text):
        raise argparse.ArgumentTypeError(fault)
    return text


def run(args: argparse.Namespace) -> int:
    this_run = arguments.run_of(args)
    with arguments.silence(args), this_run.stop_explained():
        build = _publish(this_run, args)
    catalog = this_run.catalog
    assert catalog is not None  # `publish` always reads the content
    if found := needs.of_published(catalog, args.at):
        print("Published, and the editor is needed:", *needs.in_brief(found, catalog), sep="\n")
        if args.quiet:
            return 4
    return 3 if build.has_errors else 0


def _publish(this_run: Run, args: argparse.Namespace) -> LastBuild:
    site = Site(args.content, args.out, this_run.cache)
    delivery = Delivery(args.to, site, take_over=args.take_over) if args.to else None
    # The lock lasts through the upload, so that no other build changes the files under it.
    with this_run.output.locked(this_run.cache):
        build, editions = _build_edition(this_run, args, delivery)
        _announce(editions, build, args.content)
        this_run.summarise(build)
        if delivery:
            delivery.upload()
            print(f"Read it at {build.base_url}")
        else:
            this_run.say_where(build)
    return build


def _build_edition(
    this_run: Run, args: argparse.Namespace, delivery: Delivery | None
) -> tuple[LastBuild, list[Edition]]:
    """If the build fails after the edition was written, `writing` takes back all that was."""
    editions, completed = [], []
    with writing(args.content) as writer:

        def complete_notes(folder: Folder, catalog: Catalog) -> None:
            for edit in completion.edits(folder, catalog):
                writer.apply(edit)
                completed.append(readable(edit.path))

        def save(folder: Folder, edition: Edition) -> Source:
            editions.append(edition)
            return editions_file.append(writer, folder, edition)

        view = partial(views.after_publishing, args.at)
        check = delivery.check if delivery else None
        build = this_run.build(Publishing(view, check, complete_notes, save))
    if completed:
        print(f"Tied to their reviews and words: {listed(completed)}")
    return build, editions


def _announce(editions: list[Edition], build: LastBuild, content: str) -> None:
    if not editions:
        print("No review is due, and nothing else needs an edition.")
    for edition in editions:
        name, count = "First edition" if edition.first else "Edition", len(edition.published)
        dated = " with their own dates" if edition.first and count else ""
        changed = f"; changed records: {len(edition.changed):,}" if edition.changed else ""
        print(
            f"{name}, {edition.at:%Y-%m-%d %H:%M} UTC: {reviews(count)} published{dated}{changed}"
        )
        if count > LONGEST_FEED and not edition.first:
            print(f"warning: a feed holds only {LONGEST_FEED:,} of these", file=sys.stderr)
    if build.waiting:
        status = command("status", content=content)
        print(f"Still waiting: {reviews(build.waiting)}. `{status}` says until when.")
