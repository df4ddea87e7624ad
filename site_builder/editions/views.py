"""Three ways to look at one content folder: as it is published, after `publish`, and ahead."""

from collections.abc import Callable
from datetime import UTC, datetime
from functools import partial

from site_builder.content.contents import Content
from site_builder.content.editions import Editions
from site_builder.editions.fates import Fates, Placed
from site_builder.editions.place import Forecast, place
from site_builder.editions.questions import Flags, Question, Target, answers_of
from site_builder.editions.schedule import Schedule
from site_builder.editions.stops import Stops
from site_builder.invocation import command
from site_builder.model.fate import Fate
from site_builder.problems import Problem, fail

View = Callable[[Content], Fates]


def as_published(flags: Flags) -> View:
    """What `build` writes. It never reads the clock."""
    return partial(_as_published, flags=flags)


def _as_published(content: Content, flags: Flags) -> Fates:
    fates = place(content, content.editorial.editions, answers_of(content, flags))
    stops = Stops(fates)
    if waiting := [placed for placed in _waits_to_end(fates, stops) if not placed.is_shown]:
        publish = command("publish", content=content.editorial.root)
        remedy = f"to end that, use --release with `{publish}`"
        raise fail("review", f"{waiting[0].card.paper} only waits for an edition", remedy)
    fates.problems.extend([*lacking_editions(content), *stops.problems("build")])
    return fates


def _answered_now(fates: Fates, stops: Stops) -> list[Question]:
    """The questions that `--release` answers, and that nothing else had."""
    by_notes = fates.answers._replace(targets=(), allow_shrink=False)
    asked = (*stops.asked, *fates.ended_doubts)
    return [q for q in asked if fates.answers.is_target(q) and not by_notes.confirms(q)]


def _waits_to_end(fates: Fates, stops: Stops) -> list[Placed]:
    """`--release` ends a wait only if its target has no question, so that it does one thing."""
    answered = _answered_now(fates, stops)
    return [
        placed
        for target in fates.answers.targets
        if not any(target.names(question.paper, question.reviews) for question in answered)
        for placed in _unguarded_reviews(target, fates)
    ]


def _unguarded_reviews(target: Target, fates: Fates) -> list[Placed]:
    """Fails if a note or a setting keeps back all that the target names."""
    reviews = [p for p in fates.papers.get(target.paper, ()) if target.review in ("", p.card.id)]
    name, remedy = target.review or target.paper, "--release overrules no note or setting"
    if any(placed.fate is Fate.NEEDS_AUTHORS for placed in reviews):
        cause = f"the authors of {target.paper} are unknown, and a hold names an author"
        raise fail("review", cause, "add them to papers.jsonl")
    gone = fates.history.gone.get(target.paper, {}).get(target.review)
    is_removed = fates.removal_of(gone) if gone else target.paper in fates.removed_papers
    if not any(placed.fate.is_unguarded for placed in reviews) and (reviews or is_removed):
        raise fail("review", f"{name} is held, withdrawn or not selected", remedy)
    return [placed for placed in reviews if placed.fate.is_unguarded]


def lacking_editions(content: Content) -> list[Problem]:
    editorial = content.editorial
    if editorial.has_editions_file or not editorial.settings.wait_days.longest:
        return []
    cause = "without editions.jsonl a build cannot tell which reviews still wait"
    remedy = f"run `{command('publish', content=editorial.root)}`, which writes that file"
    return [Problem("fatal", "edition", cause, remedy, "wait_days").at(editorial.settings_path)]


def after_publishing(at: datetime | None, flags: Flags) -> View:
    """What `build` will write once the next edition is in the file. That is its last edition."""
    return partial(_after_publishing, at=at, flags=flags)


def _after_publishing(content: Content, at: datetime | None, flags: Flags) -> Fates:
    editions = content.editorial.editions
    if at and at > datetime.now(UTC):
        cause = f"--at is still to come, as it is now {datetime.now(UTC):%Y-%m-%d %H:%M} UTC"
        remedy = "leave it out; to end a review's wait early, use --release"
        raise fail("edition", cause, remedy)
    if at and editions.last and at < editions.last:
        cause = f"--at is before the last edition, of {editions.last:%Y-%m-%d %H:%M:%S} UTC"
        raise fail("edition", cause, "name a later time, or an issue that was sent would change")
    now, answers = _now(at, editions), answers_of(content, flags)
    before = place(content, editions, answers)
    schedule, stops = Schedule(before, now), Stops(before)
    for placed in _waits_to_end(before, stops):
        schedule.end_wait(placed.card.id)
    edition = schedule.edition()
    edition.released = {q.key: q.paper for q in _answered_now(before, stops)}
    fates = place(content, editions.followed_by(edition), answers)
    # An edition can change what `[[select]]` takes, and so bring up further questions.
    later = Stops(fates).problems("publish") if content.editorial.settings.select else ()
    fates.problems.extend(dict.fromkeys([*stops.problems("publish"), *later]))
    fates.problems.extend(stops.of_unknown_names())
    if not at and now > datetime.now(UTC):
        cause = f"the last edition is of {now:%Y-%m-%d %H:%M} UTC, which is ahead of this clock"
        remedy = "this one takes the same time; check the clock of each machine that publishes"
        fates.problems.append(Problem("warning", "edition", cause, remedy))
    return fates


def ahead(at: datetime | None = None, only: str = "") -> View:
    """For the editor: with the reviews that wait or are in doubt, each where it will stand.

    With `only`, the review of that id is the only such review that is shown.
    """
    return partial(_ahead, at=at, only=only)


def _ahead(content: Content, at: datetime | None, only: str) -> Fates:
    editions, settings = content.editorial.editions, content.editorial.settings
    now, answers = _now(at, editions), answers_of(content, Flags())
    fates = place(content, editions, answers)
    if editions.is_implied and settings.wait_days.longest:
        # No build is possible yet, so the site is taken as the first edition will make it.
        editions = editions.followed_by(Schedule(fates, now).edition())
        fates = place(content, editions, answers)
    if not (fates.pending or fates.in_doubt):
        return fates
    turns = Schedule(fates, now).turns
    forecasts = {placed.card.id: turns[placed.card.id].forecast(now) for placed in fates.pending}
    forecasts |= {placed.card.id: Forecast(Fate.WAITING, now) for placed in fates.in_doubt}
    shown = {review: forecast for review, forecast in forecasts.items() if only in ("", review)}
    return place(content, editions, answers, shown)


def _now(at: datetime | None, editions: Editions) -> datetime:
    """Never before the last edition, so that no review joins an issue that is past."""
    now = (at or datetime.now(UTC)).replace(microsecond=0)
    return max(now, editions.last or now)
