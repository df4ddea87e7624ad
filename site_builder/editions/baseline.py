"""What was on the site before, and the warnings if most of it vanishes or something returns."""

from collections.abc import Iterator
from typing import NamedTuple, Self

from site_builder import urls
from site_builder.content.editions import Editions
from site_builder.content.editorial import Editorial
from site_builder.editions.fates import Fates, Placed
from site_builder.model.edition import KeptBack
from site_builder.model.settings import Settings
from site_builder.problems import Level, Problem

_FEWEST_VANISHING = 20  # papers; a smaller loss is never reported


class Baseline(NamedTuple):
    """It has two sources: the last build into a folder, and the editions, which any machine has."""

    papers: set[str]  # the addresses of those that were shown
    kept_back: KeptBack
    editions: int  # how many it knows of

    @classmethod
    def of_editions(cls, editions: Editions) -> Self:
        papers = {urls.paper(item.paper) for item in editions.on_site()}
        return cls(papers, editions.kept_back, len(editions.all))

    def with_editions(self, editions: Editions) -> "Baseline":
        """What either source kept back counts. The papers are those of the later one."""
        kept_back = KeptBack()
        kept_back.add(self.kept_back)
        kept_back.add(editions.kept_back)
        is_later = editions.is_implied or self.editions == len(editions.all)
        return (self if is_later else self.of_editions(editions))._replace(kept_back=kept_back)

    def shrinkage(self, fates: Fates, editorial: Editorial) -> Iterator[Problem]:
        accounted_for = {placed.card.paper for placed in fates.shown}.union(fates.removed_papers)
        gone = self.papers.difference(map(urls.paper, accounted_for))
        if len(gone) >= _FEWEST_VANISHING and len(gone) > len(self.papers) / 2:
            level: Level = "fatal" if editorial.settings.shrink == "stop" else "warning"
            verb = "would vanish" if level == "fatal" else "vanish with this build"
            cause = f"{len(gone):,} of the {len(self.papers):,} published papers {verb}"
            remedy = "check that all the records arrived; if this is meant, add --allow-shrink"
            yield Problem(level, "shrink", cause, remedy).at(editorial.root)

    def returned(self, fates: Fates) -> Iterator[tuple[Placed, str]]:
        """Each review that was kept back, in whole or in part, and is not now; with words."""
        before = self.kept_back
        for placed in fates.shown:
            review, card = placed.review, placed.card
            if card.paper in before.papers or card.id in before.reviews:
                yield placed, f"{card.paper} was held or withdrawn, and is published again"
            content_digest, paths = before.texts.get(card.id, (b"", {}))
            still_redacted = {field.pin for field in review.redacted_fields} if paths else ()
            if back := ", ".join(path for pin, path in paths.items() if pin not in still_redacted):
                # A record that was exported again may no longer have that text at all.
                is_back = "is back" if content_digest == review.content_digest else "may be back"
                yield placed, f"text of {card.paper} that was redacted {is_back} ({back})"

    def returns(self, fates: Fates, editorial: Editorial) -> Iterator[Problem]:
        """A warning for whatever was kept back, and is published now."""
        remedy = "if that is not meant, put its note back in notes/ and run this again"
        for placed, cause in self.returned(fates):
            yield placed.review.location.place(Problem("warning", "returned", cause, remedy))
        if self.kept_back.charges and editorial.settings.charges != "withhold":
            cause = "charges were withheld in the last build, and are published now"
            remedy = 'if not meant, set charges = "withhold"'
            yield Problem("warning", "returned", cause, remedy).at(editorial.settings_path)
        if self.editions and not editorial.has_editions_file:
            cause = "the last build had an editions.jsonl; without it, each review has its own date"
            remedy = "if that is not meant, restore the file and run this again"
            yield Problem("warning", "returned", cause, remedy).at(editorial.root)


def kept_back(fates: Fates, settings: Settings, before: KeptBack) -> KeptBack:
    """What is kept back now, and what was `before` of the reviews that are not on the site."""
    shown = {placed.card.id for placed in fates.shown}
    texts = {review: kept for review, kept in before.texts.items() if review not in shown}
    for review in (placed.review for placed in (*fates.shown, *fates.pending)):
        if review.redacted_fields:
            _, earlier = texts.get(review.card.id, (b"", {}))
            paths = {field.pin: field.path for field in review.redacted_fields}
            texts[review.card.id] = review.content_digest, earlier | paths
    still_off = before.papers.difference(placed.card.paper for placed in fates.shown)
    return KeptBack(
        papers=still_off.union(fates.removed_papers),
        reviews=(before.reviews - shown) | {p.card.id for p in fates if p.fate.is_removed},
        texts=texts,
        charges=settings.charges == "withhold",
    )
