"""Reads one note (a post) of OpenReview's API, and keeps only the values that are public."""

import re
from datetime import datetime
from typing import Any, NamedTuple

from site_builder.decode.times import parse_time
from site_builder.importers import values
from site_builder.problems import Unreadable

# As in "ICLR.cc/2022/Conference/Paper12/-/Official_Review". Until 2019 "/-/" came before the paper.
_INVITATION = re.compile(
    r"(?P<venue>.*?)(?:/(?:Submission|Paper)\d+)?/-/(?:[Pp]aper\d+/)?(?P<kind>.*)", re.DOTALL
)


class ForumNote(NamedTuple):
    id: str
    forum: str
    kind: str  # the end of the invitation that made it, such as "Official_Review"
    venue: str  # as in "ICLR.cc/2022/Conference"
    signatures: list[str]
    is_public: bool
    content: dict[str, Any]  # the public values
    private_values: list[Any]  # never imported; they only show what a stored review must lose
    created: datetime | None
    license: str

    @property
    def venue_name(self) -> str:
        """The venue as readers know it: "ICLR 2022" for "ICLR.cc/2022/Conference"."""
        parts = (re.sub(r"\.(?:cc|org|com|net)$", "", part) for part in self.venue.split("/"))
        named = (part for part in parts if part.lower() not in ("conference", "aclweb"))
        return " ".join(part.replace("_", " ") for part in named)

    def text(self, key: str) -> str:
        return values.text(key, self.content.get(key))


def _is_public(readers: object) -> bool:
    return "everyone" in values.texts("readers", readers)


def read_note(raw: dict[str, Any]) -> ForumNote:
    if not (raw.get("id") and raw.get("forum")):
        cause = "this is no note of OpenReview: it has no id or no forum"
        raise Unreadable("shape", cause, "check the format that you named")
    invitations = values.texts("invitations", raw.get("invitations", raw.get("invitation")))
    invitation = next((name for name in invitations if not name.endswith("/-/Edit")), "")
    parts = _INVITATION.match(invitation)
    fields = values.mapping("content", raw.get("content"))
    # Version 2 of the API wraps each value in an object with its readers; version 1 does not.
    wrapped = {key: v if isinstance(v, dict) else {"value": v} for key, v in fields.items()}
    content = {
        key: item.get("value")
        for key, item in wrapped.items()
        if "readers" not in item or _is_public(item["readers"])
    }
    moment = raw.get("cdate") or raw.get("tcdate")
    try:
        created = parse_time(moment) if moment else None
    except ValueError as error:
        raise values.field_error("cdate", "expected a time in Unix milliseconds") from error
    is_hidden = raw.get("nonreaders") or raw.get("ddate")  # the date of deletion
    return ForumNote(
        id=values.text("id", raw["id"]),
        forum=values.text("forum", raw["forum"]),
        kind=parts["kind"] if parts else invitation,
        venue=parts["venue"] if parts else "",
        signatures=values.texts("signatures", raw.get("signatures")),
        is_public=_is_public(raw.get("readers")) and not is_hidden,
        content=content,
        private_values=[item.get("value") for key, item in wrapped.items() if key not in content],
        created=created,
        license=values.text("license", raw.get("license")),
    )
