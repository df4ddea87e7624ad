"""What the desk shows: the morning's page, and the way to its other two."""

import re
from collections import defaultdict
from collections.abc import Sequence
from datetime import date
from functools import lru_cache, partial
from pathlib import Path
from typing import Any, Generic, NamedTuple, TypeVar
from urllib.parse import urlencode

import jinja2

from site_builder import pages, urls
from site_builder.build import warnings
from site_builder.catalog.catalog import Catalog
from site_builder.content.folder import builtin_theme_folders
from site_builder.editing import needs, releases
from site_builder.editing.agenda import Agenda, agenda
from site_builder.editions.since_edition import verdict_change
from site_builder.invocation import command
from site_builder.model import vocabulary
from site_builder.model.editorial import COMMENT_FINDINGS, Issue
from site_builder.model.entry import Entry
from site_builder.model.fate import Fate
from site_builder.model.settings import Settings
from site_builder.preview.desk import one_review, questions
from site_builder.preview.desk.finding import is_hold_found, reviews_found
from site_builder.preview.desk.form import BUTTONS, box
from site_builder.preview.desk.paper_pages import PaperPages
from site_builder.preview.site import Preview
from site_builder.render.filters import filters
from site_builder.screening.charges.check import charged_sentences
from site_builder.screening.undecided import Charge

T = TypeVar("T")
ADDRESS = "/_desk/"
FOLDER = Path(__file__).parent
_CHARGED_ON_A_PAGE = 10
_QUESTIONS_ON_A_PAGE = 10
_REVIEWS_ON_A_PAGE = 50
_ISSUES_SHOWN = 3


class Query(NamedTuple):
    """The part of the desk that the address asks for."""

    since: date | None = None
    show: str = ""  # the key of a tab
    find: str = ""
    page: int = 0
    charges: int = 0  # their page
    questions: int = 0  # their page
    review: str = ""  # the id of the one review to show
    check: int = 0  # 1 for the spot check
    by: str = ""  # whose comments it draws, as `urls.reviewer` names them; empty for anyone's

    def address(self, **changes: object) -> str:
        given = {name: value for name, value in (self._asdict() | changes).items() if value}
        return f"{ADDRESS}?{urlencode(given)}" if given else ADDRESS


class Tab(NamedTuple):
    """One of the filters above the new reviews."""

    name: str
    entries: list[Entry]


class ListPart(NamedTuple, Generic[T]):
    """One page of a long list."""

    items: Sequence[T]
    number: int
    first: int  # the index of its first item in the whole list
    total: int


def _part(items: Sequence[T], number: int, size: int) -> ListPart[T]:
    """A number past the end gives the last page, as when the editor has just emptied a page."""
    number = min(number, max(len(items) - 1, 0) // size)
    return ListPart(items[number * size : (number + 1) * size], number, number * size, len(items))


def _tabs(due: Agenda) -> dict[str, Tab]:
    verdicts = sorted({entry.card.verdict for entry in due.new}, key=vocabulary.best_first)
    edition = due.edition
    return {
        "": Tab("All", due.new),
        "next": Tab("Going out next", edition.going_out if edition else []),
        "waiting": Tab("Waiting", due.waiting),
        "last": Tab("Last edition", edition.published if edition else []),
        "moved": Tab("Verdict moved", [move.entry for move in due.moves]),
        "contested": Tab("Contested", due.contested),
        "untitled": Tab("Without a title", [entry for entry in due.new if not entry.title]),
        "changed": Tab(
            "Record changed", [entry for _, entry in edition.changed] if edition else []
        ),
        "unguarded": Tab("No longer kept back", edition.unguarded if edition else []),
    } | {
        f"verdict-{urls.slug(verdict)}": Tab(
            vocabulary.label(verdict), [e for e in due.new if e.card.verdict == verdict]
        )
        for verdict in verdicts
    }


def _marked(charge: Charge, text: str) -> list[str]:
    """The text in pieces, of which every second is a charging sentence."""
    others = [] if charge.is_part else charged_sentences(text, "")
    sentences = sorted({*charge.sentences.values(), *others}, key=len, reverse=True)
    return re.split(f"({'|'.join(map(re.escape, sentences))})", text)


def _weeks_for(entry: Entry, picked: list[str], issues: dict[str, Issue | None]) -> list[str]:
    """The issues that a review can join, the likeliest first.

    None is older than the review: that issue may have been sent before the review goes out.
    """
    own = entry.card.week
    later = [week for week in issues if week > own and entry.fate in (Fate.LIVE, Fate.DUE)]
    unsent = [week for week in later if (issue := issues[week]) is None or issue.draft]
    first = [own] if own in issues else unsent
    return list(dict.fromkeys(filter(None, (*picked, *first, own, *later))))


def _morning(preview: Preview, catalog: Catalog, query: Query) -> dict[str, Any]:
    due = agenda(catalog, query.since)
    tabs = _tabs(due)
    # Once cron has published them, the morning's reviews are those of the last edition.
    shown_tab = tabs[query.show if query.show and query.show in tabs else "" if due.new else "last"]
    charged, held = due.charges, due.held
    if query.find:
        shown_tab = Tab("Found", reviews_found(catalog, query.find))
        papers = {entry.card.paper for entry in shown_tab.entries}
        charged = [(entry, charges) for entry, charges in charged if entry.card.paper in papers]
        held = [hold for hold in held if is_hold_found(catalog, hold, query.find)]
    of_new = {entry.card.week for entry in due.recent if entry.fate in (Fate.LIVE, Fate.DUE)}
    weeks = sorted(of_new - {due.week, ""})[1 - _ISSUES_SHOWN :]
    picked_for = defaultdict(list)
    for week, picks in catalog.picks.items():
        for entry in picks:
            picked_for[entry.card.id].append(week)

    changed = due.edition.changed if due.edition else []

    def marked(entry: Entry, charge: Charge) -> list[str]:
        return _marked(charge, preview.review(entry.card.digest).undecided[charge.field])

    issues = {week: catalog.issues.get(week) for week in filter(None, (due.week, *weeks))}
    return {
        "due": due,
        "needed": needs.in_brief(due.needs, catalog),
        "asked": _part(releases.open_questions(catalog), query.questions, _QUESTIONS_ON_A_PAGE),
        "shown_question": partial(questions.shown, preview, catalog),
        "weeks_for": lambda entry: _weeks_for(entry, picked_for.get(entry.card.id, []), issues),
        "undecided": sum(len(charges) for _, charges in due.charges),
        "charged": _part(charged, query.charges, _CHARGED_ON_A_PAGE),
        "marked": marked,
        "pages_of": partial(PaperPages, preview, catalog),
        "held": held,
        "meanwhile": warnings.meanwhile([c for _, charges in due.charges for c in charges]),
        "tabs": tabs,
        "shown_tab": shown_tab,
        "listed": _part(shown_tab.entries, query.page, _REVIEWS_ON_A_PAGE),
        "picked_for": picked_for,
        "moves": {move.entry.card.id: move for move in due.moves},
        "changed": {e.card.id: verdict_change(before, e.card) for before, e in changed},
        "command": partial(command, content=catalog.editorial.root),
        "picks_of": lambda week: {entry.card.paper: entry for entry in catalog.picks.get(week, ())},
        "issues": issues,
    }


@lru_cache(maxsize=1)
def _environment(base_url: str, plain_maths: bool) -> jinja2.Environment:
    """The desk's own, so that no theme can change its templates or read their variables."""
    environment = jinja2.Environment(
        loader=jinja2.FileSystemLoader([FOLDER, *builtin_theme_folders()]),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    settings = Settings(base_url=base_url, plain_maths=plain_maths)
    environment.filters |= filters(settings, pages.ADDRESSES)
    environment.globals |= BUTTONS | {"box": box, "zip": zip, "findings": COMMENT_FINDINGS}
    return environment


def page(preview: Preview, query: Query, **variables: object) -> str:
    plan = preview.plan
    settings = plan.catalog.settings if plan else Settings(base_url=preview.origin)
    name, variables["catalog"] = "frame.html", plan and plan.catalog
    if plan and query.review:
        name = "review.html"
        variables |= one_review.with_forms(preview, plan.catalog, query.review)
    elif plan and query.check:
        name = "spot_check.html"
        variables |= one_review.spot_check(preview, plan.catalog, query.by)
    elif plan:
        name = "morning.html"
        variables |= _morning(preview, plan.catalog, query)
    template = _environment(settings.base_url, settings.plain_maths).get_template(name)
    html = template.render(variables, site=settings, query=query, preview=preview, desk=ADDRESS)
    return html.replace(urls.ROOT, preview.sub_path)
