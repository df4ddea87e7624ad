"""The desk's form. It is a single one, so that any button also sends what was typed elsewhere."""

from typing import get_args

from msgspec import Struct, json
from msgspec.structs import replace

from site_builder.digests import digest
from site_builder.model.editorial import Finding, NoteKind

BOX = "box-"  # starts the name of each text box and menu


def box(*subject: str) -> str:
    """A box is named after what it is about, so that its words stay with that as the rows move."""
    return BOX + digest(subject).hex()


class _Button(Struct, frozen=True, omit_defaults=True, tag_field="action", tag=str.lower):
    """What a button does, and to what. As JSON it is the button's value."""

    place: str  # the anchor to come back to

    @property
    def boxes(self) -> list[str]:
        """The names of the boxes whose words it uses."""
        return []

    def __str__(self) -> str:
        return json.encode(self).decode()


class Look(_Button, frozen=True):
    """Shows the reviews that the search box and the date ask for."""


class Stay(_Button, frozen=True):
    """Shows the same page again."""


class Undo(_Button, frozen=True):
    change: int  # its number


class Release(_Button, frozen=True):
    subject: str  # the paper or the author that the hold names
    file: str


class Answer(_Button, frozen=True):
    """Ends a doubt, or confirms what stops the site."""

    key: str  # of the question, as it was shown


class HoldLost(_Button, frozen=True):
    """Holds a published review whose record is torn or missing."""

    paper: str
    review: str


class Unpick(_Button, frozen=True):
    paper: str
    week: str


class _OnReview(_Button, frozen=True):
    review: str


class GetPdf(_OnReview, frozen=True):
    """Brings the reviewed version's PDF into the cache, and locates its places."""


class Hold(_OnReview, frozen=True):
    alone: bool = False  # only this review, and not its whole paper


class Pick(_OnReview, frozen=True):
    week: str  # unless its menu says another

    @property
    def boxes(self) -> list[str]:
        return [box("why", self.review), box("week", self.review)]


class _Decision(_OnReview, frozen=True):
    charges: tuple[tuple[str, str], ...]  # each field, with the pin of the text that was shown
    reason_box: str = ""  # only if the box is not named after the one field in `charges`

    @property
    def boxes(self) -> list[str]:
        named = [box("reason", self.review, *charge) for charge in self.charges]
        return [self.reason_box] if self.reason_box else named


class Allow(_Decision, frozen=True):
    pass


class Redact(_Decision, frozen=True):
    whole: bool = False  # the fields go, and not only their charging sentences


class Count(_OnReview, frozen=True):
    """Lets the ruling that a comment has stand as its spot check."""

    subject: str  # a pin of the comment as it was shown


class Note(_OnReview, frozen=True):
    subject: str  # a pin of the comment or verdict as it was shown; empty for the whole review
    kind: NoteKind
    finding: Finding | None = None
    sampled: bool = False

    @property
    def boxes(self) -> list[str]:
        return [box(name, self.kind, self.review, self.subject) for name in ("text", "by")]

    def finding_it(self, finding: Finding) -> "Note":
        return replace(self, finding=finding)


Writing = Release | Answer | HoldLost | Unpick | Hold | Pick | Allow | Redact | Count | Note
Button = Look | Stay | Undo | GetPdf | Writing
BUTTONS = {button.__name__: button for button in get_args(Button)}
