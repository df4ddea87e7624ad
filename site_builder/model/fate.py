"""What becomes of a review."""

from enum import StrEnum, auto


class Fate(StrEnum):
    """Each review has one. Of several that could apply, it has the first in this order."""

    UNSELECTED = auto()  # no `[[select]]` table takes its paper
    HELD = auto()  # also if it was withdrawn before it was published, as it then needs no tombstone
    WITHDRAWN = auto()
    IN_DOUBT = auto()  # it may undo a note of the editor's, and waits for an answer
    NEEDS_AUTHORS = auto()  # a hold names an author, and its paper's authors are unknown
    WAITING = auto()  # no edition holds it, or none holds its present verdict and comments
    DUE = auto()  # the same, and the next one will. Only a forecast can tell, as that takes a clock
    LIVE = auto()

    @property
    def is_removed(self) -> bool:
        return self in (Fate.HELD, Fate.WITHDRAWN)

    @property
    def is_pending(self) -> bool:
        """Whether the review will go out without a further word from the editor."""
        return self in (Fate.NEEDS_AUTHORS, Fate.WAITING, Fate.DUE)

    @property
    def is_unguarded(self) -> bool:
        """Whether the review is on the site, or nothing but time keeps it off."""
        return self in (Fate.LIVE, Fate.WAITING, Fate.DUE)
