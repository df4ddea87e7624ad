"""Which keywords are one topic: plurals, TeX spellings and the editor's aliases.

Every review that was ever public has a say, superseded or withdrawn as it may be. So no later
change moves a topic, or takes away an address that readers have.
"""

from collections import defaultdict
from collections.abc import Mapping, Sequence

from site_builder import urls
from site_builder.catalog.groups import Group
from site_builder.editions.fates import Fates, Placed
from site_builder.model.entry import Entry
from site_builder.text import keywords


class Topics:
    """A topic's slug is that of the editor's name for it, or else that of its oldest keyword."""

    def __init__(self, fates: Fates, current: list[Entry]) -> None:
        """`current` has each paper's leading review."""
        self._settings = fates.content.editorial.settings
        public = sorted((p for p in fates if p.was_public), key=lambda p: (p.at, p.card.paper))
        self._joined = _joined(_oldest_spellings(public), self._settings.topic_aliases)
        self._keywords = {p.card.id: self._by_topic(p.review.keywords) for p in public}
        # By slug, the topics that have a page.
        self.groups = self._groups(public, current)

    def slug_of(self, keyword_slug: str) -> str:
        return self._joined.get(keyword_slug, keyword_slug)

    def of(self, entry: Entry) -> dict[str, str]:
        """The review's keywords as it spells them, by the slugs of their topics."""
        return self._keywords[entry.card.id]

    def _by_topic(self, own: dict[str, str]) -> dict[str, str]:
        if self._joined.keys().isdisjoint(own):
            return own
        return {self.slug_of(slug): spelling for slug, spelling in own.items()}

    def _groups(self, public: list[Placed], current: list[Entry]) -> dict[str, Group]:
        members, leading = defaultdict(list), {entry.card.id for entry in current}
        for entry in current:
            for slug in self.of(entry):
                members[slug].append(entry)
        others = [placed for placed in public if placed.card.id not in leading]
        with_feed = self._with_feed(members, others)
        fewest = self._settings.topic_min_papers
        # The oldest paper's spelling names a topic, so a new paper never renames it.
        names = {
            slug: self.of(entries[0])[slug]
            for slug, entries in members.items()
            if len(entries) >= fewest or slug in with_feed
        }
        for own in (self._keywords[placed.card.id] for placed in others if placed.is_shown):
            names |= {slug: own[slug] for slug in own if slug in with_feed and slug not in names}
        by_editor = {urls.slug(name): name for name in self._settings.topic_aliases}
        groups = {
            slug: Group(
                urls.topic(slug),
                by_editor.get(slug, name),
                members[slug],
                has_feed=slug in with_feed,
            )
            for slug, name in names.items()
        }
        for own_slug, slug in self._joined.items():
            if slug in groups:
                papers = sum(urls.slug(self.of(entry)[slug]) == own_slug for entry in members[slug])
                groups[slug].former[urls.topic(own_slug)] = papers
        return groups

    def _with_feed(self, members: dict[str, list[Entry]], others: list[Placed]) -> set[str]:
        """The topics that enough papers have, or had. `others` are the reviews in no list."""
        papers = defaultdict(set)
        for placed in others:
            for slug in self._keywords[placed.card.id]:
                papers[slug].add(placed.card.paper)
        for slug, own in papers.items():
            own.update(entry.card.paper for entry in members.get(slug, ()))
        fewest = max(self._settings.topic_feed_min_papers, self._settings.topic_min_papers)
        return {slug for slug, own in (*members.items(), *papers.items()) if len(own) >= fewest}


def _oldest_spellings(reviews: list[Placed]) -> dict[str, str]:
    """By slug, in the order of their first use."""
    spellings: dict[str, str] = {}
    for placed in reviews:
        for slug, spelling in placed.review.keywords.items():
            if slug not in spellings:
                spellings[slug] = spelling
    return spellings


def _joined(spellings: dict[str, str], aliases: Mapping[str, Sequence[str]]) -> dict[str, str]:
    """By its own slug, the topic of each keyword that has joined another."""
    topic_of_alias = {k: urls.slug(name) for name in aliases for k in (name, *aliases[name])}
    spellings = {urls.slug(alias): alias for alias in topic_of_alias} | spellings
    # Only a slug with a digest in it hides any of its keyword. Any other is its own reading.
    readings = {slug: keywords.reading(spellings[slug]) for slug in spellings if "~" in slug}
    singular_of = _singulars(spellings, readings)
    named = {readings.get(s := urls.slug(k), s): topic for k, topic in topic_of_alias.items()}

    def stem(reading: str) -> str:
        while reading in singular_of:
            reading = singular_of[reading]
        return reading

    by_stem = {stem(reading): topic for reading, topic in named.items()}
    may_join = {*readings, *readings.values(), *singular_of, *singular_of.values(), *named}
    joined = {}
    for slug in filter(may_join.__contains__, spellings):
        reading = readings.get(slug, slug)
        if (topic := named.get(reading) or by_stem.setdefault(stem(reading), slug)) != slug:
            joined[slug] = topic
    return joined


def _singulars(spellings: dict[str, str], readings: dict[str, str]) -> dict[str, str]:
    """By its reading, each plural whose singular is a keyword too."""
    known, found = {*spellings, *readings.values()}, dict[str, str]()
    for slug, spelling in spellings.items():
        for singular in keywords.singulars(spelling):
            if singular in known and singular != (reading := readings.get(slug, slug)):
                found.setdefault(reading, singular)
    return found
