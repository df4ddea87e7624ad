"""Three ways to look at one content folder: as it is published, after `publish`, and ahead."""

from collections.abc import Callable, Sequence
from datetime import UTC, datetime
from functools import partial

from site_builder.content.editions import Editions
from site_builder.editions.published import select
from site_builder.editions.schedule import Schedule
from site_builder.editions.selection import Content, Selection
from site_builder.invocation import command
from site_builder.problems import Problem, fail

View = Callable[[Content], Selection]


def as_published(content: Content) -> Selection:
    """What `build` writes. It never reads the clock."""
    selection = select(content, content.editorial.editions)
    selection.references.problems += lacking_editions(content)
    return selection


def lacking_editions(content: Content) -> list[Problem]:
    editorial = content.editorial
    if editorial.has_editions_file or not editorial.settings.wait_days.longest:
        return []
    cause = "without editions.jsonl a build cannot tell which reviews still wait"
    remedy = f"run `{command('publish', content=editorial.root)}`, which writes that file"
    return [Problem("fatal", "edition", cause, remedy, "wait_days").at(editorial.settings_path)]


def after_publishing(at: datetime | None, releases: Sequence[str]) -> View:
    """What `build` will write once the next edition is in the file."""
    return partial(_after_publishing, at=at, releases=releases)


def _after_publishing(content: Content, at: datetime | None, releases: Sequence[str]) -> Selection:
    editions = content.editorial.editions
    if at and at > datetime.now(UTC):
        cause = f"--at is still to come, as it is now {datetime.now(UTC):%Y-%m-%d %H:%M} UTC"
        remedy = "leave it out; to end a review's wait early, use --release"
        raise fail("edition", cause, remedy)
    if at and editions and at < editions.last:
        cause = f"--at is before the last edition, of {editions.last:%Y-%m-%d %H:%M:%S} UTC"
        raise fail("edition", cause, "name a later time, or an issue that was sent would change")
    now = _now(at, editions)
    schedule = Schedule(select(content, editions), content.editorial.settings, now)
    edition = schedule.edition(releases)
    selection = select(content, editions.followed_by(edition) if editions else Editions([edition]))
    selection.next_edition = edition
    if not at and now > datetime.now(UTC):
        cause = f"the last edition is of {now:%Y-%m-%d %H:%M} UTC, which is ahead of this clock"
        remedy = "this one takes the same time; check the clock of each machine that publishes"
        selection.references.problems.append(Problem("warning", "edition", cause, remedy))
    return selection


def ahead(at: datetime | None = None, only: str = "") -> View:
    """For the editor: with the waiting reviews, each where it will stand once it is published.

    With `only`, the review of that id is the one waiting review that is shown.
    """
    return partial(_ahead, at=at, only=only)


def _ahead(content: Content, at: datetime | None, only: str) -> Selection:
    editions, settings = content.editorial.editions, content.editorial.settings
    now = _now(at, editions)
    published = select(content, editions)
    if editions is None and settings.wait_days.longest:
        # No build is possible yet, so the site is taken as the first edition will make it.
        editions = Editions([Schedule(published, settings, now).edition()])
        published = select(content, editions)
    if not published.waiting:
        return published
    turns = Schedule(published, settings, now).turns
    shown = (review.card.id for review in published.waiting if only in ("", review.card.id))
    selection = select(content, editions, {review: turns[review].forecast(now) for review in shown})
    selection.as_published = published
    return selection


def _now(at: datetime | None, editions: Editions | None) -> datetime:
    """Never before the last edition, so that no review joins an issue that is past."""
    now = (at or datetime.now(UTC)).replace(microsecond=0)
    return max(now, editions.last) if editions else now
