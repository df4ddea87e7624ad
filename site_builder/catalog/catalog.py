"""The published reviews, in order and in their groups."""

from collections import defaultdict
from dataclasses import dataclass, field
from datetime import datetime, timedelta
from functools import cached_property

from msgspec.msgpack import encode
from xxhash import xxh3_64_intdigest

from site_builder import ids, urls
from site_builder.catalog.entry import Entry, Link
from site_builder.catalog.published import PublishedReview, Selection
from site_builder.catalog.review_notes import notes_of
from site_builder.catalog.tally import Week, week_of
from site_builder.content.editorial import Editorial
from site_builder.model import vocabulary
from site_builder.model.editorial import Issue, Note
from site_builder.model.paper import Paper
from site_builder.problems import Problem
from site_builder.reviews.admit import CheckedRecord


@dataclass
class Group:
    address: str
    name: str
    entries: list[Entry] = field(default_factory=list)

    def __len__(self) -> int:
        return len(self.entries)

    @property
    def link(self) -> Link:
        return Link(self.address, self.name, len(self.entries))


class Catalog:
    """Every list here runs from the oldest to the newest, with the undated oldest of all."""

    def __init__(
        self, selection: Selection, papers: dict[str, Paper], editorial: Editorial
    ) -> None:
        self.editorial = editorial
        self.settings = editorial.settings
        self.selection = selection
        self.problems: list[Problem] = []
        self._records: dict[str, CheckedRecord] = {}
        self.papers = {paper: papers.get(paper) or Paper(paper) for paper in selection.reviews}
        self.versions = {
            paper: self._entries(self.papers[paper], reviews)
            for paper, reviews in selection.reviews.items()
        }
        every = sorted((e for entries in self.versions.values() for e in entries), key=_by_date)
        self.current = [entry for entry in every if not entry.superseded]
        self.weeks: dict[str, list[Entry]] = {week: [] for week in editorial.issues}
        for entry in every:
            if entry.card.week:
                self.weeks.setdefault(entry.card.week, []).append(entry)
        self.weeks = dict(sorted(self.weeks.items()))
        self.verdicts = {urls.verdict(v): Group(urls.verdict(v), v) for v in vocabulary.SCALE}
        self.categories: dict[str, Group] = {}
        for entry in self.current:
            _file_under(self.verdicts, urls.verdict(entry.card.verdict), entry.card.verdict, entry)
            for category in self.papers[entry.card.paper].categories:
                _file_under(self.categories, urls.category(category), category, entry)
        self.topics = self._topics()
        self.picks = {week: self._picks(week) for week in editorial.issues}

    def notes_of(self, entry: Entry) -> list[Note]:
        return notes_of(entry.card, entry.superseded, self.selection.notes)

    @property
    def reviews(self) -> int:
        return sum(map(len, self.versions.values()))

    @cached_property
    def week_summaries(self) -> dict[str, Week]:
        """Each week that has a review or an issue."""
        return {
            name: week_of(name, entries, self.issue_of(name))
            for name, entries in self.weeks.items()
        }

    def issue_of(self, week: str) -> Issue | None:
        return self.editorial.issues[week][1] if week in self.editorial.issues else None

    def record_of(self, entry: Entry) -> CheckedRecord:
        return self._records[entry.card.id]

    def updated(self, entry: Entry) -> str:
        """When the review last changed: a second more for each note, as they have only a day."""
        created = entry.card.created
        if not (entry.marks and created):
            return created
        notes = self.notes_of(entry)
        latest = max(created, *(f"{note.date}T00:00:00.000000+00:00" for note in notes))
        moment = datetime.fromisoformat(latest) + timedelta(seconds=len(notes))
        return moment.isoformat(timespec="microseconds")

    def _entries(self, paper: Paper, reviews: list[PublishedReview]) -> list[Entry]:
        home = urls.paper(paper.id)
        if not paper.title:
            remedy = "run `review-digest papers fetch`, or add a line to papers.jsonl"
            if not ids.is_arxiv(paper.id):
                remedy = "add a line to papers.jsonl"
            problem = Problem("warning", "title", f"{paper.id} has no title", remedy, "arxiv_id")
            self.problems.append(reviews[-1].found.place(problem))
        entries = []
        for chosen in reviews:
            card, address = chosen.card, home
            self._records[card.id] = chosen.found.checked
            if superseded := chosen is not reviews[-1]:
                address += urls.review_tag(card.id, [other.card.id for other in reviews]) + "/"
            shown = notes_of(card, superseded, self.selection.notes)
            marks = tuple(sorted({note.kind for note in shown})) if shown else ()
            values = card, address, paper.title, _byline(paper), marks, superseded
            entries.append(Entry(*values, xxh3_64_intdigest(encode(values))))
        return entries

    def _topics(self) -> dict[str, Group]:
        members = defaultdict(list)
        for entry in self.current:
            for topic in self.record_of(entry).keywords.slugs:
                members[topic].append(entry)
        groups = {}
        for topic, entries in members.items():
            if len(entries) >= self.settings.topic_min_papers:
                # The oldest paper's spelling names a topic, so a new paper never renames it.
                name = self.record_of(entries[0]).keywords.spellings[topic]
                groups[topic] = Group(urls.topic(topic), name, entries)
        return groups

    def _picks(self, week: str) -> list[Entry]:
        path, issue = self.editorial.issues[week]
        picks = []
        for paper in issue.picks:
            if versions := self.versions.get(paper):
                picks.append(([e for e in versions if e.card.week == week] or versions)[-1])
            else:
                why = "held or withdrawn" if paper in self.selection.off_site else "not reviewed"
                cause = f"{paper} is {why}, so the pick is left out"
                remedy = "correct or remove it, in the introduction too"
                self.problems.append(Problem("warning", "pick", cause, remedy, "picks").at(path))
        return picks


def _by_date(entry: Entry) -> tuple[str, str]:
    return entry.card.created, entry.address


def _byline(paper: Paper) -> str:
    authors = paper.authors
    return f"{authors[0]} et al." if len(authors) > 2 else " and ".join(authors)


def _file_under(groups: dict[str, Group], address: str, name: str, entry: Entry) -> None:
    if address not in groups:
        groups[address] = Group(address, name)
    members = groups[address].entries
    if not members or members[-1] is not entry:
        members.append(entry)
