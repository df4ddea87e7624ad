"""Three ways to look at one content folder: as it is published, after `publish`, and ahead."""

from collections.abc import Callable, Sequence
from datetime import UTC, datetime
from functools import partial

from site_builder.content.contents import Content
from site_builder.content.editions import Editions
from site_builder.editions.fates import Fates
from site_builder.editions.place import place
from site_builder.editions.schedule import Schedule
from site_builder.invocation import command
from site_builder.problems import Problem, fail

View = Callable[[Content], Fates]


def as_published(content: Content) -> Fates:
    """What `build` writes. It never reads the clock."""
    fates = place(content, content.editorial.editions)
    fates.problems.extend(lacking_editions(content))
    return fates


def lacking_editions(content: Content) -> list[Problem]:
    editorial = content.editorial
    if editorial.has_editions_file or not editorial.settings.wait_days.longest:
        return []
    cause = "without editions.jsonl a build cannot tell which reviews still wait"
    remedy = f"run `{command('publish', content=editorial.root)}`, which writes that file"
    return [Problem("fatal", "edition", cause, remedy, "wait_days").at(editorial.settings_path)]


def after_publishing(at: datetime | None, releases: Sequence[str]) -> View:
    """What `build` will write once the next edition is in the file. That is its last edition."""
    return partial(_after_publishing, at=at, releases=releases)


def _after_publishing(content: Content, at: datetime | None, releases: Sequence[str]) -> Fates:
    editions = content.editorial.editions
    if at and at > datetime.now(UTC):
        cause = f"--at is still to come, as it is now {datetime.now(UTC):%Y-%m-%d %H:%M} UTC"
        remedy = "leave it out; to end a review's wait early, use --release"
        raise fail("edition", cause, remedy)
    if at and editions.last and at < editions.last:
        cause = f"--at is before the last edition, of {editions.last:%Y-%m-%d %H:%M:%S} UTC"
        raise fail("edition", cause, "name a later time, or an issue that was sent would change")
    now = _now(at, editions)
    schedule = Schedule(place(content, editions), content.editorial.settings, now)
    fates = place(content, editions.followed_by(schedule.edition(releases)))
    if not at and now > datetime.now(UTC):
        cause = f"the last edition is of {now:%Y-%m-%d %H:%M} UTC, which is ahead of this clock"
        remedy = "this one takes the same time; check the clock of each machine that publishes"
        fates.problems.append(Problem("warning", "edition", cause, remedy))
    return fates


def ahead(at: datetime | None = None, only: str = "") -> View:
    """For the editor: with the pending reviews, each where it will stand once it is published.

    With `only`, the review of that id is the one pending review that is shown.
    """
    return partial(_ahead, at=at, only=only)


def _ahead(content: Content, at: datetime | None, only: str) -> Fates:
    editions, settings = content.editorial.editions, content.editorial.settings
    now = _now(at, editions)
    fates = place(content, editions)
    if editions.is_implied and settings.wait_days.longest:
        # No build is possible yet, so the site is taken as the first edition will make it.
        editions = editions.followed_by(Schedule(fates, settings, now).edition())
        fates = place(content, editions)
    if not fates.pending:
        return fates
    turns = Schedule(fates, settings, now).turns
    shown = (placed.card.id for placed in fates.pending if only in ("", placed.card.id))
    return place(content, editions, {review: turns[review].forecast(now) for review in shown})


def _now(at: datetime | None, editions: Editions) -> datetime:
    """Never before the last edition, so that no review joins an issue that is past."""
    now = (at or datetime.now(UTC)).replace(microsecond=0)
    return max(now, editions.last or now)
