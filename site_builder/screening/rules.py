"""What the editor's notes rule on a paper's text, and what that comes to for one review."""

from typing import NamedTuple

from msgspec import Struct

from site_builder import ids
from site_builder.digests import digest
from site_builder.model.review import Review
from site_builder.model.value import Value
from site_builder.records import field_paths
from site_builder.screening.redaction.pins import Pins


class RedactionRule(Value, frozen=True):
    """The keys of one note that bear on a review's text."""

    review: str  # a review's id; `rereading` completes it if only its start was typed
    redact: tuple[str, ...]
    allow: tuple[str, ...]
    pins: dict[str, str]  # by path, a digest of the text that the editor read there


class PaperRules(Value, frozen=True):
    """Everything that bears on how the records of one paper are read."""

    # From the paper's notes:
    rules: tuple[RedactionRule, ...] = ()
    comment_quotes: tuple[str, ...] = ()  # each note's `quote`; "" if it only numbers a comment
    wants_prints: bool = (
        False  # a review is held or withdrawn by itself, so its words must be known
    )
    # From the paper's records, if it has several:
    removed_passages: tuple[str, ...] = ()  # the text that is redacted in any of its reviews


class Policy(Struct, frozen=True):
    """Everything that bears on how any record is read."""

    withhold: bool  # whether undecided charges are left out
    papers: dict[str, PaperRules] = {}  # by `ids.loose_paper`
    stage_fields: tuple[str, ...] = ()  # the paths that `[[stage]]` tables name

    @property
    def version(self) -> bytes:
        """A digest of what holds for all papers. With another, every record is read again."""
        return digest((self.withhold, self.stage_fields))

    def rules_for(self, paper: str) -> PaperRules | None:
        return self.papers.get(ids.loose_paper(paper)) if self.papers else None


class RuledFields(NamedTuple):
    """The paths in one review that the rules redact and allow."""

    redact: set[str]
    allow: set[str]
    # Where each rule's text stands in this review: by its pin, or by its path if it has no pin.
    matched_rules: dict[str, str]
    pins: dict[str, str]  # by each path that a rule names, the pin of the text that stands there


def ruled_fields(paper_rules: PaperRules, review: Review) -> RuledFields:
    """A pinned text is ruled on in every review of the paper, and a number in the named one."""
    ruled, pins = RuledFields(set(), set(), {}, {}), Pins(review)
    for rule in paper_rules.rules:
        # A field that must stay gets no pin. A pin that it has may still lead to another field.
        redact = [p for p in rule.redact if p in rule.pins or not field_paths.is_fixed(p, review)]
        for named_paths, ruled_paths in ((redact, ruled.redact), (rule.allow, ruled.allow)):
            for path in named_paths:
                if path in pins.by_path:
                    ruled.pins[path] = pins.by_path[path]
                pin = rule.pins.get(path)
                places = _places(pins, path, pin, rule.review == review.id)
                if ruled_paths is ruled.redact:
                    places = [place for place in places if not field_paths.is_fixed(place, review)]
                if places:
                    ruled_paths.update(places)
                    ruled.matched_rules[pin or path] = path if path in places else places[0]
    return ruled


def _places(pins: Pins, path: str, pin: str | None, names_this_review: bool) -> list[str]:
    if not pin:
        return [path] if names_this_review and path in pins.paths else []
    # Another review may have the same label, such as "HIGH", by chance.
    return [p for p in pins.follow(path, pin) if names_this_review or not pins.is_mere_label(p)]
