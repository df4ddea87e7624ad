"""What the editor should hear of the published reviews: missing names, charges, lost marks."""

import re
import shlex
from collections import defaultdict
from collections.abc import Iterator

from msgspec.structs import replace

from site_builder import ids
from site_builder.catalog.catalog import Catalog
from site_builder.content.theme import BUILTIN
from site_builder.editions.questions import Question
from site_builder.editions.stops import described, target_of
from site_builder.invocation import command
from site_builder.model.entry import Entry
from site_builder.model.fate import Fate
from site_builder.problems import Problem
from site_builder.records.field_paths import CANNOT_BE_REDACTED
from site_builder.screening.undecided import ALL_CHARGES, NEAR_COPY, Charge

# These kinds of warning are about records, which the editor seldom mends, so they recur.
_RECURRING = ("maths", "backslash", "character", "value", "stage", "textless", "paper", "thoughts")
_MOST_SPELLED_OUT = 2  # of a recurring kind; more are counted in one line
_MOST_NAMED = 4
_MARKS_VERDICT = re.compile("verdict_in_words|verdict_of|set_aside|every_review")


def in_brief(problems: list[Problem], catalog: Catalog) -> Iterator[Problem]:
    """The problems with one line for each recurring kind, and a line each on titles and charges."""
    check = f"`{command('check', content=catalog.editorial.root)}`"
    recurring = defaultdict(list)
    for problem in problems:
        if problem.level == "warning" and problem.kind in _RECURRING:
            recurring[problem.kind].append(problem)
        else:
            yield problem
    for *others, last in recurring.values():
        if len(others) < _MOST_SPELLED_OUT:
            yield from (*others, last)
        else:
            more = f"{len(others):,} more like this, which {check} lists"
            yield replace(last, remedy=f"{last.remedy} ({more})")
    if papers := _untitled(catalog):
        cause = f"papers without a title: {len(papers):,} ({_some(papers)})"
        yield Problem(
            "warning", "title", cause, f"{_title_remedy(catalog, papers)}; {check} lists them"
        )
    if charges := [charge for placed in catalog.fates.shown for charge in placed.review.charges]:
        newest = next(charged(catalog))
        fields = [charge.field for charge in catalog.record_of(newest).charges]
        cause = f"undecided charges: {len(charges):,}, {meanwhile(charges)}"
        cause += f" (the newest in {newest.card.paper}: {_some(fields)})"
        status = command("status", content=catalog.editorial.root)
        yield Problem("warning", "charge", cause, f"`{status}` shows each, and how to settle it")


def _some(names: list[str]) -> str:
    return ", ".join(names[:_MOST_NAMED]) + (", ..." if names[_MOST_NAMED:] else "")


def meanwhile(charges: list[Charge]) -> str:
    """What becomes of undecided charges until the editor decides."""
    withheld = sum(charge.is_withheld for charge in charges)
    if 0 < withheld < len(charges):
        return f"{len(charges) - withheld:,} published and {withheld:,} withheld meanwhile"
    return "withheld meanwhile" if withheld else "published meanwhile"


def _untitled(catalog: Catalog) -> list[str]:
    # An imported review's opening stands in for a title that nobody can fetch.
    return [
        paper.id
        for paper in catalog.papers.values()
        if not paper.details.title
        and (ids.is_arxiv(paper.id) or not paper.entries[-1].card.opening)
    ]


def _title_remedy(catalog: Catalog, papers: list[str]) -> str:
    remedy = "add a line to papers.jsonl"
    if any(map(ids.is_arxiv, papers)):
        return f"run `{command('papers', 'fetch', content=catalog.editorial.root)}`, or {remedy}"
    return remedy


def of_each_title(catalog: Catalog) -> Iterator[Problem]:
    for paper in _untitled(catalog):
        remedy = _title_remedy(catalog, [paper])
        problem = Problem("warning", "title", f"{paper} has no title", remedy, "arxiv_id")
        yield catalog.record_of(catalog.papers[paper].entries[-1]).location.place(problem)


def of_unknown_authors(catalog: Catalog) -> Iterator[Problem]:
    lacking = {p.card.paper for p in catalog.fates.pending if p.fate is Fate.NEEDS_AUTHORS}
    if papers := sorted(lacking):
        cause = f"papers that stay off the site until their authors are known: {len(papers):,}"
        cause += f" ({_some(papers)}), since a hold names an author"
        yield Problem("warning", "author", cause, _title_remedy(catalog, papers))


def of_doubts(catalog: Catalog) -> Iterator[Problem]:
    for doubt in catalog.fates.doubts:
        remedy = f"answer at the desk, or let it out with `{release_command(catalog, doubt)}`"
        problem = Problem(
            "warning", "doubt", f"in doubt, and off the site: {described(doubt)}", remedy
        )
        yield catalog.fates.by_id[doubt.reviews[0]].review.location.place(problem)


def release_command(catalog: Catalog, question: Question) -> str:
    """Without editions the editor may not want a first one, so a note keeps the answer."""
    name, root = short_name(catalog, target_of(question)), catalog.editorial.root
    if catalog.editorial.has_editions_file:
        return command("publish", f"--release={name}", content=root)
    return command("note", "release", *(["--"] if name.startswith("-") else []), name, content=root)


def of_unmarked_verdicts(catalog: Catalog) -> Iterator[Problem]:
    """Warns of each template of the theme that would show a set-aside verdict without its mark."""
    if not any(entry.card.set_aside for entry in catalog.every):
        return
    templates = catalog.editorial.theme.templates
    for name, template in templates.items():
        replaced = templates.get(BUILTIN + name)
        has_mark = _MARKS_VERDICT.search(template.text) or BUILTIN + name in template.text
        if replaced and _MARKS_VERDICT.search(replaced.text) and not has_mark:
            cause = "a verdict is set aside, and this template does not say so"
            remedy = "show the verdict with card.verdict_in_words"
            yield Problem("warning", "note", cause, remedy).at(template.file)


def charged(catalog: Catalog) -> Iterator[Entry]:
    """The reviews with an undecided charge, the newest first."""
    return (entry for entry in reversed(catalog.every) if catalog.record_of(entry).charges)


def of_each_charge(catalog: Catalog) -> Iterator[Problem]:
    for entry in charged(catalog):
        yield from _of_charges(catalog, entry)


def decide_command(catalog: Catalog, entry: Entry) -> str:
    """The command that settles all of the review's charges."""
    name, content = short_name(catalog, entry.card.id), catalog.editorial.root
    flags = ["--redact", ALL_CHARGES]
    for charge in catalog.record_of(entry).charges:
        flags += ["--allow", charge.field] if charge.field in CANNOT_BE_REDACTED else []
    if name.startswith("-"):  # it would be read as a flag
        return command("decide", *flags, "--", name, content=content)
    return f"{command('decide', name, content=content)} {shlex.join(flags)}"


def short_name(catalog: Catalog, review: str) -> str:
    """The start of a UUID, unless that starts another review's id too."""
    is_unique = ids.is_uuid(review) and catalog.id_starts[review[:8].lower()] == 1
    return review[:8] if is_unique else review


def _cause(charge: Charge) -> str:
    what = (
        f"is {NEAR_COPY}" if charge.kind == NEAR_COPY else f"may allege misconduct ({charge.kind})"
    )
    return f"{what}, and is {'withheld' if charge.is_withheld else 'published'}"


def _of_charges(catalog: Catalog, entry: Entry) -> Iterator[Problem]:
    """A warning for each charge. Others read logs, so a warning never quotes its charge."""
    record = catalog.record_of(entry)
    remedy = "read it, then redact or allow it"
    warnings = [Problem("warning", "charge", _cause(c), remedy, c.field) for c in record.charges]
    warnings[-1] = replace(warnings[-1], remedy=f"{remedy}: `{decide_command(catalog, entry)}`")
    return map(record.location.place, warnings)
