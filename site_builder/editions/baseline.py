"""What the last build showed and kept back, for a folder without editions or ahead of them."""

from collections.abc import Iterator
from typing import NamedTuple

from site_builder import urls
from site_builder.editions.fates import Fates
from site_builder.editions.kept_back import Guards
from site_builder.editions.stops import described
from site_builder.model.edition import KeptBack
from site_builder.problems import Level, Problem

_FEWEST_VANISHING = 20  # papers; a smaller loss is never reported


class Baseline(NamedTuple):
    papers: set[str]  # the addresses of those that were shown
    kept_back: KeptBack
    editions: int  # how many it knew of

    def shrinkage(self, fates: Fates) -> Iterator[Problem]:
        """With editions a lost record is a question, and this is left to guard the settings."""
        editorial, papers = fates.content.editorial, self.papers
        kept = (*fates.shown, *fates.in_doubt, *fates.revised)
        accounted_for = {placed.card.paper for placed in kept}.union(fates.removed_papers)
        if not editorial.editions.is_implied:
            accounted_for.update(fates.history.gone)
            if self.editions != len(editorial.editions.all):
                papers = {urls.paper(item.paper) for item in editorial.editions.on_site()}
        gone = papers.difference(map(urls.paper, accounted_for))
        if len(gone) >= _FEWEST_VANISHING and len(gone) > len(papers) / 2:
            level: Level = "fatal" if editorial.settings.shrink == "stop" else "warning"
            verb = "would vanish" if level == "fatal" else "vanish with this build"
            cause = f"{len(gone):,} of the {len(papers):,} published papers {verb}"
            remedy = "check that all the records arrived; if this is meant, add --allow-shrink"
            yield Problem(level, "shrink", cause, remedy).at(editorial.root)

    def returns(self, fates: Fates) -> Iterator[Problem]:
        """A warning for whatever is published now, and was kept back by no more than a build."""
        editorial = fates.content.editorial
        in_editions = editorial.editions.kept_back
        guards = Guards(fates, self.kept_back - in_editions)
        remedy = "it is published again; if that is not meant, restore the note and run this again"
        for question in guards.questions():
            placed = fates.by_id[question.reviews[0]]
            if placed.is_shown and not guards.is_confirmed(question):
                problem = Problem("warning", "returned", described(question), remedy)
                yield placed.review.location.place(problem)
        were_withheld = self.kept_back.charges or in_editions.charges
        if were_withheld and editorial.settings.charges != "withhold":
            cause = "charges were withheld in the last build, and are published now"
            remedy = 'if not meant, set charges = "withhold"'
            yield Problem("warning", "returned", cause, remedy).at(editorial.settings_path)
        if self.editions and not editorial.has_editions_file:
            cause = "the last build had an editions.jsonl; without it, each review has its own date"
            remedy = "if that is not meant, restore the file and run this again"
            yield Problem("warning", "returned", cause, remedy).at(editorial.root)
