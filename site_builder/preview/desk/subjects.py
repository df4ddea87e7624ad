"""The parts of a review that a note can be about, each under a name that follows its words."""

from collections import Counter

from site_builder.model.editorial import VERDICT
from site_builder.model.review import Review
from site_builder.screening.comment_words import comment_words


def subjects_of(review: Review) -> dict[str, str]:
    """By anchor. `review` is as the desk shows it, so no name tells of redacted words."""
    words = comment_words(review)
    uses = Counter(words.pins.values())
    names = {a: pin if uses[pin] == 1 else f"{pin} {a}" for a, pin in words.pins.items()}
    return names | {VERDICT: " ".join(words.verdict_pins.values())}
