"""`status`: what needs the editor this morning."""

import argparse
import sys
from collections.abc import Iterator
from datetime import date
from textwrap import fill

import orjson

from site_builder import arguments, problems
from site_builder.build import warnings
from site_builder.build.load import load_cached
from site_builder.catalog.catalog import Catalog
from site_builder.content.folder import scan
from site_builder.editing import needs, releases
from site_builder.editing.agenda import Agenda, SinceEdition, agenda
from site_builder.editing.holds import Hold
from site_builder.editions.questions import Ask
from site_builder.editions.since_edition import verdict_change
from site_builder.editions.stops import described
from site_builder.files import readable
from site_builder.invocation import command
from site_builder.model.entry import Entry
from site_builder.model.vocabulary import label
from site_builder.screening.undecided import NEAR_COPY

# Limits that keep the text to one screen. The JSON has no limits.
_MOST_CHARGES = 12
_MOST_HOLDS = 12
_MOST_QUESTIONS = 12
_MOST_WAITING = 12
_MOST_NAMED = 6
_LONGEST_SENTENCE = 600
_LONGEST_PARAGRAPH = 2000
_ASKS = {Ask.DOUBT: "In doubt", Ask.RETURNING: "Would return", Ask.VANISHING: "Would vanish"}
_SHOWN_BELOW = (*_ASKS, needs.Kind.CHARGE)


def add_arguments(parser: argparse.ArgumentParser) -> None:
    arguments.add_content(parser)
    meaning = "reviews from this day on are new (default: the unpublished, or the last batch)"
    parser.add_argument("--since", metavar="DAY", type=arguments.day, help=meaning)
    arguments.add_at(parser)
    arguments.add_format(parser)


def run(args: argparse.Namespace) -> int:
    catalog = load_cached(scan(args.content), args.at)
    due = agenda(catalog, args.since, args.at)
    if args.format == "json":
        sys.stdout.buffer.write(
            orjson.dumps(_as_json(due, catalog), option=orjson.OPT_APPEND_NEWLINE)
        )
    else:
        print("\n".join(_lines(due, catalog, args.content, args.since)))
    sys.stderr.write(
        problems.report(catalog.problems, warnings=0, errors=problems.BRIEF, content=args.content)
    )
    return int(problems.has_errors(catalog.problems))


def _as_json(due: Agenda, catalog: Catalog) -> dict[str, object]:
    return {
        "needs": [need._asdict() for need in due.needs],
        "since": due.since or None,
        "new": len(due.new),
        "contested": list(dict.fromkeys(entry.card.paper for entry in due.contested)),
        "untitled": due.untitled,
        "rereviews": [
            {"paper": entry.card.paper, "from": before, "to": entry.card.verdict}
            for before, entry, _ in due.moves
        ],
        "charges": [
            _ids(e) | {"field": c.field, "sentence": c.sentence, "sentences": c.sentences}
            for e, charges in due.charges
            for c in charges
        ],
        "held": list(dict.fromkeys(paper.id for hold in due.held for paper in hold.papers)),
        "waiting": [_ids(e) | {"until": catalog.until(e)[:10] or None} for e in due.waiting],
        "withdrawn": list(dict.fromkeys(note.paper for note in due.withdrawals)),
        "unpublished_notes": [readable(file.path) for file in due.edition.notes]
        if due.edition
        else [],
        "issue": {"week": due.week, "state": due.issue} if due.week else None,
    } | ({"edition": _edition_as_json(due.edition)} if due.edition else {})


def _edition_as_json(edition: SinceEdition) -> dict[str, object]:
    return {
        "last": f"{edition.at:%Y-%m-%dT%H:%M:%SZ}",
        "next": list(map(_ids, edition.going_out)),
        "changed": [_ids(entry) for _, entry in edition.changed],
        "missing": [{"paper": item.paper, "review": item.review} for item in edition.missing],
        "unguarded": list(map(_ids, edition.unguarded)),
    }


def _ids(entry: Entry) -> dict[str, str | None]:
    return {"paper": entry.card.paper, "review": entry.card.id}


def _named(title: str, names: list[str]) -> str:
    """A line such as "Contested: a, b, and 3 more"."""
    rest = f", and {len(names) - _MOST_NAMED:,} more" if len(names) > _MOST_NAMED else ""
    return f"{title}: " + (", ".join(names[:_MOST_NAMED]) + rest or "none")


def _lines(due: Agenda, catalog: Catalog, content: str, since: date | None) -> Iterator[str]:
    yield "The editor is needed:" if due.needs else "Nothing needs the editor."
    for line in needs.in_brief(due.needs, catalog):
        yield str(line._replace(command="") if line.kind in _SHOWN_BELOW else line)
    count = f"{len(due.new):,} of {len(catalog.every):,}"
    if edition := due.edition:
        yield f"Last edition: {edition.at:%Y-%m-%d %H:%M} UTC"
        yield f"Not yet published{f', or published since {since}' if since else ''}: {count}"
        going_out = [entry.card.paper for entry in edition.going_out]
        going_out += (file.note.name for file in edition.notes)
        yield _named(f"Going out next{f' ({len(going_out):,})' if going_out else ''}", going_out)
        if edition.notes:
            yield _named("Notes in no edition yet", [readable(f.path) for f in edition.notes])
    else:
        yield f"New reviews{f' since {due.since}' if due.since else ''}: {count}"
    moves = [
        f"{entry.card.paper} ({label(before)} to {label(entry.card.verdict)}"
        + (", with another model)" if with_model else ")")
        for before, entry, with_model in due.moves
    ]
    yield _named("Machine verdict moved", moves)
    yield _named("Contested", [entry.card.paper for entry in due.contested])
    yield _named("Without a title", due.untitled)
    if due.to_fetch:
        fetch = command("papers", "fetch", content=content)
        yield f"  For all {due.to_fetch:,} of arXiv's: {fetch}"
    if edition:
        yield from _edition_lines(edition)
    if due.week:
        yield f"Issue {due.week}: {'not written' if due.issue == 'unwritten' else due.issue}"
    if due.week and due.issue == "unwritten":
        yield f"  {command('issue', 'new', due.week, content=content)}"
    if edition or due.waiting:
        yield from _waiting_lines(due.waiting, catalog, content)
    yield from _hold_lines(due.held)
    if due.withdrawals:
        yield _named("Withdrawals", [note.paper for note in due.withdrawals])
    if due.policy_draft:
        yield f"Authors cannot read the policy page yet: {due.policy_draft} is a draft"
    yield from _question_lines(catalog)
    yield from _charge_lines(due, catalog)


def _question_lines(catalog: Catalog) -> Iterator[str]:
    questions = releases.open_questions(catalog)
    for question in questions[:_MOST_QUESTIONS]:
        yield f"{_ASKS[question.kind]}: {described(question)}"
        yield f"  If that is as it should be: {warnings.release_command(catalog, question)}"
    if rest := questions[_MOST_QUESTIONS:]:
        yield f"{len(rest):,} more follow these. The desk and --format json have them all."


def _edition_lines(edition: SinceEdition) -> Iterator[str]:
    changed = [
        f"{before.paper} ({move})" if (move := verdict_change(before, entry.card)) else before.paper
        for before, entry in edition.changed
    ]
    yield _named("Published, and its record has changed", changed)
    if edition.missing:
        yield _named("Published, and its record is gone", [item.paper for item in edition.missing])
    if edition.unguarded:
        papers = [entry.card.paper for entry in edition.unguarded]
        yield _named("No longer held, withdrawn or redacted", papers)


def _waiting_lines(waiting: list[Entry], catalog: Catalog, content: str) -> Iterator[str]:
    yield f"Waiting: {len(waiting):,}" if waiting else "Waiting: none"
    for entry in waiting[:_MOST_WAITING]:
        card, until = entry.card, catalog.until(entry)
        end = f"{until[:10]} {until[11:16]} UTC" if until else "its authors are known"
        review = problems.quoted(card.id)
        yield f"  {card.paper} ({label(card.verdict)}), review {review}: until {end}"
    if rest := waiting[_MOST_WAITING:]:
        yield f"  and {len(rest):,} more. The desk and --format json have them all."
    if any(map(catalog.until, waiting)):
        yield f"  A copy for the authors: {command('save', 'REVIEW', content=content)}"
        yield f"  To end one wait: {command('publish', '--release', 'REVIEW', content=content)}"


def _hold_lines(held: list[Hold]) -> Iterator[str]:
    yield f"Holds: {len(held):,}" if held else "Holds: none"
    for hold in held[:_MOST_HOLDS]:
        what = f"{hold.subject}, review {hold.review}" if hold.review else hold.subject
        if hold.note.author:
            what = f"The author {problems.quoted(what)}"
        release = (
            f'write kind = "note" in {hold.file}' if hold.also_decides else f"delete {hold.file}"
        )
        yield f"  {what}: to release it, {release}"
        if hold.note.author:
            yield _named("    Papers that it holds", [paper.id for paper in hold.papers])
    if rest := held[_MOST_HOLDS:]:
        yield f"  and {len(rest):,} older. The desk and --format json have them all."


def _charge_lines(due: Agenda, catalog: Catalog) -> Iterator[str]:
    left = total = sum(len(charges) for _, charges in due.charges)
    state = warnings.meanwhile([charge for _, charges in due.charges for charge in charges])
    yield f"Undecided charges: {total:,}, {state}" if total else "Undecided charges: none"
    for entry, charges in due.charges:
        if total - left >= _MOST_CHARGES:
            yield f"\n{left:,} more follow these. The desk and --format json have them all."
            break
        left -= len(charges)
        yield f"\n{entry.card.paper}, review {problems.quoted(entry.card.id)}"
        for charge in charges:
            remark = f" ({NEAR_COPY})" if charge.kind == NEAR_COPY else ""
            yield from (
                _quotation(path + remark, words) for path, words in charge.sentences.items()
            )
        # The neighbours go out once the sentence is removed, so the editor must read them first.
        paragraphs = dict.fromkeys((c.whole[0], own) for c in charges for own in c.paragraphs)
        sentences = {sentence for charge in charges for sentence in charge.sentences.values()}
        for field, paragraph in paragraphs:
            if paragraph.strip() not in sentences:
                yield _quotation(f"Its context in {field}", paragraph, _LONGEST_PARAGRAPH)
        yield f"  {warnings.decide_command(catalog, entry)}"
    if total:
        yield "\nThat removes the sentences alone. Name a field to remove it whole, or use --allow."


def _quotation(name: str, words: str, limit: int = _LONGEST_SENTENCE) -> str:
    text = f"{name}: {problems.quoted(words, limit)}"
    return fill(text, 100, initial_indent="  ", subsequent_indent="    ", break_on_hyphens=False)
