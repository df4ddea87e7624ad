"""The published reviews, in order and in their groups."""

from collections import defaultdict
from dataclasses import dataclass, field
from functools import cached_property

from msgspec.structs import replace

from site_builder import urls
from site_builder.catalog import comment_links, picks, subset
from site_builder.catalog.distinct import LocatedRecord
from site_builder.catalog.entry import Entry, Link
from site_builder.catalog.paper_reviews import PaperReviews
from site_builder.catalog.published import Selection
from site_builder.catalog.review_notes import PlacedNote
from site_builder.catalog.standing import of_leading_reviewers, reviewer_of
from site_builder.catalog.tally import Week, week_of
from site_builder.catalog.tombstones import tombstones, withdrawn_by_week
from site_builder.content.editorial import Editorial
from site_builder.files import Source
from site_builder.memo import Memo
from site_builder.model import vocabulary
from site_builder.model.editorial import Document, Issue, Note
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
        self, selection: Selection, papers: dict[str, Paper], editorial: Editorial, memo: Memo
    ) -> None:
        self.memo = memo
        self.editorial = editorial
        self.settings = editorial.settings
        self.selection = selection
        self.problems: list[Problem] = []
        self.all_papers = papers
        self.papers = {paper: papers.get(paper) or Paper(paper) for paper in selection.reviews}
        self._reviews = {
            paper_id: PaperReviews(paper, selection, self.settings.reviewers)
            for paper_id, paper in self.papers.items()
        }
        self._located = {r.card.id: r.found for own in selection.reviews.values() for r in own}
        self.versions = {paper: reviews.entries for paper, reviews in self._reviews.items()}
        self.every = sorted((e for own in self.versions.values() for e in own), key=_by_date)
        self.standing = [entry for entry in self.every if not entry.superseded]
        self.current = [entry for entry in self.standing if not entry.others or self.leads(entry)]
        self.picks: dict[str, list[Entry]] = {}
        for week, (path, issue) in editorial.issues.items():
            self.picks[week], doubts = picks.picked(issue, self._reviews, selection)
            self.problems += (doubt.at(path) for doubt in doubts)

    @cached_property
    def weeks(self) -> dict[str, list[Entry]]:
        """Of a paper's reviews in a week, those of one reviewer. A week outlives a withdrawal."""
        weeks: dict[str, list[Entry]] = {
            week: [] for week in (*self.editorial.issues, *self.withdrawn_by_week)
        }
        for entry in self.every:
            if entry.card.week:
                weeks.setdefault(entry.card.week, []).append(entry)
        if len(self.standing) > len(self.current):
            weeks = {
                week: of_leading_reviewers(own, self.settings.reviewers)
                for week, own in weeks.items()
            }
        return dict(sorted(weeks.items()))

    @cached_property
    def verdicts(self) -> dict[str, Group]:
        groups = {urls.verdict(v): Group(urls.verdict(v), v) for v in vocabulary.SCALE}
        for entry in self.current:
            _file_under(groups, urls.verdict(entry.card.verdict), entry.card.verdict, entry)
        return groups

    @cached_property
    def categories(self) -> dict[str, Group]:
        groups: dict[str, Group] = {}
        for entry in self.current:
            for category in self.papers[entry.card.paper].categories:
                _file_under(groups, urls.category(category), category, entry)
        return groups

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

    @cached_property
    def tombstones(self) -> dict[str, Note]:
        return tombstones(self.selection)

    @cached_property
    def withdrawn_by_week(self) -> dict[str, list[Link]]:
        return withdrawn_by_week(self.selection)

    @cached_property
    def amended(self) -> list[Entry]:
        """The dated reviews that a note has changed."""
        noted = (entry for paper in self.selection.notes for entry in self.versions[paper])
        return sorted((e for e in noted if self.updated(e) != e.card.created), key=_by_date)

    @cached_property
    def reasons(self) -> dict[str, dict[str, Document]]:
        """By week and paper, why the editor picked it."""
        return {
            week: {
                paper: self._pinned_to_issue(issue.picks[paper], issue)
                for paper in (entry.card.paper for entry in self.picks[week])
                if issue.picks[paper].html
            }
            for week, (_, issue) in self.editorial.issues.items()
        }

    @property
    def media(self) -> dict[str, Source]:
        """The files that published texts link to, by address."""
        return self.editorial.needs.media | self.selection.needs.media

    @property
    def papers_to_know(self) -> list[str]:
        """Those that are published, or that `[[select]]` may take once more is known of them."""
        known, rules = self.selection.known, self.settings.select
        return [*self.papers] + [
            paper
            for paper in self.selection.unselected
            if any(
                subset.may_hold(rule, review, self.all_papers.get(paper) or Paper(paper))
                for rule in rules
                for review in known[paper]
            )
        ]

    def issue_of(self, week: str) -> Issue | None:
        if week not in self.editorial.issues:
            return None
        _, issue = self.editorial.issues[week]
        cards = (entry.card for entry in self.picks[week])
        return replace(
            issue,
            picks=self.reasons[week],
            body=self._pinned_to_issue(issue.body, issue),
            pick_links={c.paper: self._reviews[c.paper].link_to(c.id, "review") for c in cards},
        )

    def located(self, entry: Entry) -> LocatedRecord:
        return self._located[entry.card.id]

    def record_of(self, entry: Entry) -> CheckedRecord:
        return self._located[entry.card.id].checked

    def reviews_at(self, address: str) -> list[Entry]:
        """Those of the paper whose page this is."""
        return self._by_address[address].entries if address in self._by_address else []

    def history(self, entry: Entry) -> list[Entry]:
        """The same reviewer's reviews of the paper."""
        reviews = self._reviews[entry.card.paper]
        if len(reviews.entries) == 1:
            return reviews.entries
        return reviews.histories[reviewer_of(entry.card)]

    def peers(self, entry: Entry) -> list[Entry]:
        """The standing reviews of the paper's other reviewers."""
        standing, own = self._reviews[entry.card.paper].standing, reviewer_of(entry.card)
        return [other for other in standing if reviewer_of(other.card) != own]

    def tags(self, entry: Entry) -> tuple[str, ...]:
        return self._reviews[entry.card.paper].tags[entry.card.id]

    def aliases(self, entry: Entry) -> list[str]:
        return self._reviews[entry.card.paper].aliases(entry)

    def withdrawn_tags(self, paper: str) -> list[tuple[str, ...]]:
        """The tags of each withdrawn review of a published paper, the newest review last."""
        known = (review.card.id for review in self.selection.known[paper])
        tags = self._reviews[paper].tags
        return [tags[review] for review in known if review in self.selection.withdrawn]

    def changes_address(self, paper: str) -> str:
        reviews = self._reviews[paper]
        if len(reviews.entries) == 1:
            return ""
        return reviews.changes_address

    def notes_of(self, entry: Entry) -> list[Note]:
        """The notes that belong to a review."""
        if not entry.marks:
            return []
        own = self._reviews[entry.card.paper].notes_of(entry.card)
        return [self._pinned(placed) for placed in own if placed.note.body.html]

    def other_notes(self, entry: Entry) -> list[tuple[Note, Entry]]:
        """For a standing review, the notes on the paper's other reviews, each with its review."""
        reviews = self._reviews[entry.card.paper]
        if entry.superseded:
            return []
        on_its_page = {placed.file for placed in reviews.notes_of(entry.card)}
        return [
            (self._pinned(placed), reviews.by_id[placed.review])
            for placed in reviews.notes
            if placed.note.body.html and not (placed.file in on_its_page or placed.note.is_carried)
        ]

    def updated(self, entry: Entry) -> str:
        reviews = self._reviews[entry.card.paper]
        return reviews.updated(entry.card, withholds=self.settings.charges == "withhold")

    def leads(self, entry: Entry) -> bool:
        return self._reviews[entry.card.paper].standing[0] is entry

    @cached_property
    def _by_address(self) -> dict[str, PaperReviews]:
        return {urls.paper(paper): reviews for paper, reviews in self._reviews.items()}

    def _reviews_at(self, address: str) -> PaperReviews | None:
        return self._by_address.get(address)

    def _pinned(self, placed: PlacedNote) -> Note:
        note = placed.note

        def meant(reviews: PaperReviews) -> str:
            if reviews.paper.id == note.paper and placed.review:
                return placed.linked_review
            return reviews.as_of(str(note.date)).id

        return replace(note, body=comment_links.pinned(note.body, self._reviews_at, meant))

    def _pinned_to_issue(self, text: Document, issue: Issue) -> Document:
        return comment_links.pinned(
            text, self._reviews_at, lambda reviews: picks.review_meant(issue, reviews)
        )

    @cached_property
    def topics(self) -> dict[str, Group]:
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


def _by_date(entry: Entry) -> tuple[str, str]:
    return entry.card.created, entry.address


def _file_under(groups: dict[str, Group], address: str, name: str, entry: Entry) -> None:
    if address not in groups:
        groups[address] = Group(address, name)
    members = groups[address].entries
    if not members or members[-1] is not entry:
        members.append(entry)
