"""A build that has something to do: both passes, in order."""

from dataclasses import dataclass

from site_builder import problems
from site_builder.content.folder import Folder
from site_builder.engine import store, survey
from site_builder.engine.cache import Cache
from site_builder.engine.intake import Intake
from site_builder.engine.output import Output
from site_builder.engine.pool import Pool
from site_builder.engine.publish import Order, Publisher
from site_builder.engine.receipt import Options, Receipt


@dataclass
class Rebuild:
    options: Options
    output: Output
    cache: Cache
    program: bytes
    jobs: int

    def run(self, folder: Folder, last: Receipt, *, clean: bool) -> tuple[Receipt, int, int]:
        """The new receipt, and how many files were written and removed."""
        self.cache.create()
        if clean:
            self.cache.empty()
        try:
            with Pool(self.jobs) as workers:
                receipt, order = self._read(folder, workers)
                publisher = Publisher(self.output, self.cache, workers, self.program)
                receipt.made, written, removed = publisher.publish(order, last.made)
        except store.Damaged:
            if not clean:
                return self.run(folder, last, clean=True)
            remedy = "leave it alone while a build runs"
            raise problems.fail("cache", "the cache changed", remedy, self.cache.folder) from None
        receipt.own_stamps = self.output.own_stamps()
        return receipt, written, removed

    def _read(self, folder: Folder, workers: Pool) -> tuple[Receipt, Order]:
        """All that this does not return is freed before the second pass."""
        options, intake = self.options, Intake(self.cache, self.program)
        site = survey.survey(
            folder, intake, workers, base_url=options.base_url, drafts=options.drafts
        )
        intake.save()
        site.problems += survey.missing_contact(site, folder)
        site.raise_unless_fit(keep_going=options.keep_going)
        receipt = Receipt(
            reviews=site.reviews,
            messages=problems.report(site.problems, warnings=problems.BRIEF),
            has_errors=site.has_errors,
            base_url=site.layout.settings.base_url,
        )
        return receipt, Order(site.jobs, site.layout, intake.store())
