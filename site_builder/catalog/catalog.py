"""Everything that is published: the papers, and their reviews in order and in groups."""

from collections import Counter
from collections.abc import Callable, Container
from functools import cached_property, partial
from itertools import groupby

from msgspec.structs import replace

from site_builder import ids, urls
from site_builder.catalog import addresses, groups, picks
from site_builder.catalog.annotations import Annotations
from site_builder.catalog.comment_links import with_lasting_links
from site_builder.catalog.groups import Group
from site_builder.catalog.highlights import Highlighter
from site_builder.catalog.reviewed_paper import ReviewedPaper
from site_builder.catalog.tally import Week, summary_of_week
from site_builder.catalog.topics import Topics
from site_builder.editions.fates import Fates
from site_builder.editions.place import place
from site_builder.editions.stops import Stops
from site_builder.editions.views import View
from site_builder.files import Source
from site_builder.memo import Memo
from site_builder.model.edition import sortable
from site_builder.model.editorial import Issue
from site_builder.model.entry import Entry, Link
from site_builder.model.fate import Fate
from site_builder.model.paper import Paper
from site_builder.notes.placing import PlacedNote
from site_builder.problems import Problem
from site_builder.records.standing import of_leading_reviewers, own_reviewer_name
from site_builder.screening.checked import CheckedReview


class Catalog:
    """Every list here runs in the order of publication, with the undated first of all."""

    def __init__(self, fates: Fates, memo: Memo, in_view: Callable[[View], "Catalog"]) -> None:
        """`in_view` gives the catalog of the same folder in another view."""
        self._in_view = in_view
        self.content = content = fates.content
        self.fates = fates
        self.editorial = editorial = content.editorial
        self.settings = editorial.settings
        self.memo = memo
        self.foreign_files: Container[str] = ()  # the user's own files in the output folder
        self.annotations = Annotations(fates)
        self.problems: list[Problem] = [*fates.problems, *self.annotations.references.problems]
        self._checked = {placed.card.id: placed.review for placed in fates.shown}
        for review in self._checked.values():
            if review.problems:
                self.problems += map(review.location.place, review.problems)

        self.papers: dict[str, ReviewedPaper] = {}
        notes = self.annotations.by_paper
        for paper in dict.fromkeys(placed.card.paper for placed in fates.shown):
            details, own_notes = self.details_of(paper), notes.get(paper, ())
            reviews = fates.once_public(paper)
            self.papers[paper] = ReviewedPaper(details, reviews, own_notes, self.settings)
        for paper in notes:
            self.papers[paper].notes = list(map(self._linked_note, notes[paper]))

        # Every published review; each reviewer's newest of each paper; each paper's leading one.
        entries = (entry for paper in self.papers.values() for entry in paper.entries)
        self.every = sorted(entries, key=_by_date)
        self.standing = [entry for entry in self.every if not entry.superseded]
        self.current = [e for e in self.standing if not e.others or e is self.paper_of(e).lead]

        # By week, the reviews that the editor picked, and the issue as readers see it.
        self.picks: dict[str, list[Entry]] = {}
        self.issues: dict[str, Issue] = {}
        for week, (path, typed) in editorial.issues.items():
            issue = picks.with_present_ids(typed, fates)
            self.picks[week], doubts = picks.picked(issue, self.papers, fates, self.settings)
            self.issues[week] = self._linked_issue(issue)
            self.problems += (doubt.at(path) for doubt in doubts)

    def paper_of(self, entry: Entry) -> ReviewedPaper:
        return self.papers[entry.card.paper]

    def entry_of(self, review: str) -> Entry | None:
        """None unless the review of that id is shown."""
        checked = self._checked.get(review)
        return self.papers[checked.card.paper].by_id[review] if checked else None

    def record_of(self, entry: Entry) -> CheckedReview:
        return self._checked[entry.card.id]

    def until(self, entry: Entry) -> str:
        """When a waiting review is due, as a card has a time. Empty for any other review."""
        until = self.fates.by_id[entry.card.id].until if entry.fate is Fate.WAITING else None
        return sortable(until) if until else ""

    def details_of(self, paper: str) -> Paper:
        """What papers.jsonl says of any paper, on the site or not."""
        return self.content.details_of(paper)

    def is_version_sure(self, entry: Entry) -> bool:
        """A record that names no version of an arXiv paper may be of any that there is."""
        paper = entry.card.paper
        if self.record_of(entry).names_version or not ids.is_arxiv(paper):
            return True
        return self.details_of(paper).latest_version == 1

    def places_of(self, entry: Entry) -> bytes:
        """The line of places.jsonl for the version that was reviewed. Empty if there is none."""
        line = self.content.places.get((entry.card.paper, entry.card.paper_version))
        return line if line and self.is_version_sure(entry) else b""

    def free_address(self, address: str) -> str:
        """Where a built-in page stands that gives way to the editor's own pages and files."""
        below = (f"{address}page/", f"{address}/")  # a list's older pages; a file as a folder
        is_taken = urls.file_of(address) in self.foreign_files or any(
            page.address == address or page.address.startswith(below)
            for page in self.editorial.pages
        )
        return urls.aside(address) if is_taken else address

    @cached_property
    def id_starts(self) -> Counter[str]:
        """How many reviews, on the site or not, have an id that starts with these 8 characters."""
        return Counter(review[:8].lower() for review in self.fates.by_id)

    @cached_property
    def own_reviewer(self) -> str:
        return own_reviewer_name(self.every)

    @cached_property
    def as_published(self) -> "Catalog":
        """The catalog without the reviews that only the editor is shown."""
        fates = self.fates
        if not any(placed.is_shown for placed in fates.not_live):
            return self
        return self._in_view(partial(place, editions=fates.editions, answers=fates.answers))

    @cached_property
    def stops(self) -> Stops:
        return Stops(self.fates)

    @cached_property
    def papers_by_address(self) -> dict[str, ReviewedPaper]:
        return {paper.address: paper for paper in self.papers.values()}

    @property
    def media(self) -> dict[str, Source]:
        """The files that published texts link to, by address."""
        return self.editorial.references.media | self.annotations.references.media

    @cached_property
    def amended(self) -> list[Entry]:
        """The dated reviews that a note has changed."""
        papers = (self.papers[paper] for paper in self.annotations.by_paper)
        changed = (
            e for paper in papers for e in paper.entries if paper.updated(e) != e.card.published
        )
        return sorted(changed, key=_by_date)

    @cached_property
    def tombstones_by_day(self) -> dict[str, list[Link]]:
        return addresses.tombstones_by_day(self.fates)

    @cached_property
    def days(self) -> dict[str, list[Entry]]:
        """Every review of each day. A day with a withdrawal stays though it is empty."""
        days: dict[str, list[Entry]] = {day: [] for day in self.tombstones_by_day}
        for day, entries in groupby(self.every, key=lambda entry: entry.card.published[:10]):
            if day:
                days[day] = list(entries)
        return dict(sorted(days.items()))

    @cached_property
    def days_by_week(self) -> dict[str, list[str]]:
        by_week = groupby(self.days, key=ids.week_of_day)
        return {week: list(days) for week, days in by_week}

    @cached_property
    def weeks(self) -> dict[str, list[Entry]]:
        """The reviews of each week. A week with an issue stays though it has no day.

        If several reviewers wrote on one paper in a week, only the leading reviewer is listed.
        """
        weeks: dict[str, list[Entry]] = {week: [] for week in self.issues}
        for week, days in self.days_by_week.items():
            weeks[week] = [entry for day in days for entry in self.days[day]]
        if len(self.standing) > len(self.current):
            reviewers = self.settings.reviewers
            weeks = {week: of_leading_reviewers(weeks[week], reviewers) for week in weeks}
        return dict(sorted(weeks.items()))

    @cached_property
    def week_summaries(self) -> dict[str, Week]:
        return {
            week: summary_of_week(week, entries, self.issues.get(week))
            for week, entries in self.weeks.items()
        }

    @cached_property
    def highlights(self) -> Highlighter:
        return Highlighter(self.fates, self.papers)

    @cached_property
    def verdicts(self) -> dict[str, Group]:
        """By address."""
        return groups.by_verdict(self.current)

    @cached_property
    def categories(self) -> dict[str, Group]:
        """By address."""
        return groups.by_category(self.current, (paper.details for paper in self.papers.values()))

    @cached_property
    def topics(self) -> Topics:
        return Topics(self.fates, self.current)

    def _linked_note(self, placed: PlacedNote) -> PlacedNote:
        """The note with each of its links to a comment bound to one review."""
        note = placed.note

        def review_meant(paper: ReviewedPaper) -> str:
            if paper.id == note.paper and placed.review:
                return placed.linked_review
            return paper.leading_on(str(note.date)).id

        body = with_lasting_links(note.body, self.papers_by_address, review_meant)
        return placed._replace(note=replace(note, body=body))

    def _linked_issue(self, issue: Issue) -> Issue:
        """The issue with its links bound to reviews, and no reasons for picks that are gone."""
        linked = partial(
            with_lasting_links,
            papers_by_address=self.papers_by_address,
            review_meant=lambda paper: picks.review_meant(issue, paper, self.settings),
        )
        cards = [entry.card for entry in self.picks[issue.week]]
        return replace(
            issue,
            body=linked(issue.body),
            picks={c.paper: linked(why) for c in cards if (why := issue.picks[c.paper]).html},
        )


def _by_date(entry: Entry) -> tuple[str, str]:
    return entry.card.published, entry.address
