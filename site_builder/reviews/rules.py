"""What the editor's notes rule on a paper's text, and what that comes to for one review."""

from typing import NamedTuple

from msgspec import Struct

from site_builder import ids
from site_builder.model.review import Review
from site_builder.model.value import Value
from site_builder.reviews import field_paths
from site_builder.reviews.pins import Pins


class RedactionRule(Value, frozen=True):
    """The part of a note that bears on a review's text."""

    review: str
    redact: tuple[str, ...]
    allow: tuple[str, ...]
    pins: dict[str, str]


class PaperRules(Value, frozen=True):
    """All that a record of one paper is read under. The last two come from its other records."""

    rules: tuple[RedactionRule, ...] = ()
    # The `quote` of each note on one of its comments; empty for a note that has only a number.
    comment_quotes: tuple[str, ...] = ()
    removed: tuple[str, ...] = ()  # the keys of the text that is redacted in any of its reviews
    not_meant: tuple[tuple[str, str], ...] = ()  # as ("1", "12"), where "1" is a whole id too


class Policy(Struct, frozen=True):
    withhold: bool
    papers: dict[str, PaperRules] = {}  # by `ids.loose_paper`

    def rules_for(self, paper: str) -> PaperRules | None:
        return self.papers.get(ids.loose_paper(paper)) if self.papers else None


class Ruled(NamedTuple):
    redact: set[str]
    allow: set[str]
    found: dict[str, str]  # by a rule's pin, or its path if it has none, where the text is now


def apply(rules: PaperRules, review: Review) -> Ruled:
    """A pinned text is ruled on in every review of the paper; a bare path, in the one named."""
    ruled, pins = Ruled(set(), set(), {}), Pins(review)
    for rule in rules.rules:
        is_own = bool(ids.named_reviews(rule.review, [review.id]))
        is_own &= (rule.review, review.id) not in rules.not_meant
        for paths, named in ((rule.redact, ruled.redact), (rule.allow, ruled.allow)):
            for path in paths:
                if pin := rule.pins.get(path):
                    places = [
                        p for p in pins.follow(path, pin) if is_own or not pins.is_mere_label(p)
                    ]
                else:
                    places = [path] if is_own and path in pins.paths else []
                if named is ruled.redact:
                    places = [place for place in places if not field_paths.is_fixed(place, review)]
                named.update(places)
                if places:
                    ruled.found[pin or path] = path if path in places else places[0]
    return ruled
