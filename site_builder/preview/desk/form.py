"""The desk's form. It is a single one, so that any button also sends what was typed elsewhere."""

from msgspec import Struct, json
from msgspec.structs import replace

from site_builder.digests import digest
from site_builder.model.editorial import Finding, NoteKind

BOX = "box-"  # starts the name of each text box and menu


class Button(Struct, frozen=True, omit_defaults=True):
    """What a button does, and to what. As JSON it is the button's value."""

    action: str
    place: str = ""  # the anchor to come back to
    review: str = ""
    charges: tuple[tuple[str, str], ...] = ()  # each field, with the pin of the text that was shown
    reason_box: str = ""  # only if the box is not named after the one field in `charges`
    week: str = ""
    paper: str = ""  # or the author whom a hold names
    file: str = ""  # of a hold
    change: int = 0  # the number of the change to undo
    # Of a button that writes a note on a review:
    kind: NoteKind | None = None
    subject: str = ""  # a pin of the comment or verdict as it was shown; empty for the whole review
    finding: Finding | None = None
    sampled: bool = False

    @property
    def boxes(self) -> list[str]:
        """The names of the boxes whose words it uses."""
        if self.action == "pick":
            return [box("why", self.review), box("week", self.review)]
        if self.kind:
            return [box(name, self.kind, self.review, self.subject) for name in ("text", "by")]
        if self.reason_box:
            return [self.reason_box]
        return [box("reason", self.review, *charge) for charge in self.charges]

    def finding_it(self, finding: Finding) -> "Button":
        return replace(self, finding=finding)

    def __str__(self) -> str:
        return json.encode(self).decode()


def box(*subject: str) -> str:
    """A box is named after what it is about, so that its words stay with that as the rows move."""
    return BOX + digest(subject).hex()
