"""`decide`: write the note that allows or redacts fields of a review."""

import argparse
from collections.abc import Sequence

from site_builder import arguments, files
from site_builder.build.load import load_cached
from site_builder.content.folder import require_folder, scan
from site_builder.editing import decisions, releases
from site_builder.editing.targets import find_review
from site_builder.editing.writer import Edit, Writer, writing
from site_builder.invocation import command
from site_builder.problems import Failure, Problem
from site_builder.screening.checked import CheckedReview
from site_builder.screening.undecided import ALL_CHARGES, Charge


def add_arguments(parser: argparse.ArgumentParser) -> None:
    meaning = "a review's id or its start, or the id of a paper that has one review"
    parser.add_argument("review", metavar="REVIEW", help=meaning)
    arguments.add_content(parser)
    for flag, meaning in (("--allow", "let it stand"), ("--redact", "take it out")):
        meaning += f'; "{ALL_CHARGES}" names all that waits in the review'
        parser.add_argument(flag, metavar="FIELD", action="append", default=[], help=meaning)
    parser.add_argument("--reason", metavar="TEXT", default="", help="Markdown, which readers see")
    parser.set_defaults(refuse=parser.error)


class _Deciding:
    """The folder is read again after each decision. A failure takes all the decisions back."""

    def __init__(self, args: argparse.Namespace, writer: Writer) -> None:
        self._content, self._reason, self._writer = args.content, args.reason, writer
        self.folder = scan(args.content)
        self.catalog = self.before = load_cached(self.folder)
        self._card = find_review(self.catalog, args.review, or_paper=True).card
        self.edits: dict[str, Edit] = {}  # the first to each file
        self.decided: dict[str, dict[str, str]] = {}  # by review and field: "Allowed" or "Redacted"
        self.errors: list[Problem] = []  # such as a mistyped field elsewhere in those notes

    @property
    def review(self) -> CheckedReview:
        return find_review(self.catalog, self._card.id)

    def enter(self, review: CheckedReview, allow: Sequence[str], redact: Sequence[str]) -> None:
        is_named = review.card.id == self._card.id
        reasons = [decisions.Reason([*redact, *allow], self._reason)] if is_named else []
        edit = decisions.decide(
            self.folder, self.catalog, review, allow=allow, redact=redact, reasons=reasons
        )
        self._writer.apply(edit)
        self.edits.setdefault(edit.path, edit)
        decided = dict.fromkeys(allow, "Allowed") | dict.fromkeys(redact, "Redacted")
        self.decided.setdefault(review.card.id, {}).update(decided)
        self.folder = scan(self._content)
        self.catalog = load_cached(self.folder)
        notes = set(map(files.readable, self.edits))
        self.errors = [p for p in self.catalog.problems if p.level != "warning" and p.file in notes]
        if faults := [problem for problem in self.errors if problem.kind != "note"]:
            raise Failure(*faults)

    def _waited_before(self, review: CheckedReview, charge: Charge) -> bool:
        earlier = self.before.fates.by_id[review.card.id].review.charges
        return any((own.field, own.pin) == (charge.field, charge.pin) for own in earlier)

    def allow_all(self) -> None:
        """What only this command's redactions have made a charge has not been read, and waits."""
        review = self.review
        if fields := [c.field for c in review.charges if self._waited_before(review, c)]:
            self.enter(review, fields, [])

    def redact_all(self) -> None:
        """A redaction makes its near copies wait, in any review of the paper. So those go too."""
        while found := self._next_to_redact():
            self.enter(found[0], [], found[1])

    def _next_to_redact(self) -> tuple[CheckedReview, list[str]] | None:
        reviews = self.catalog.content.reviews[self._card.paper]
        for review in sorted(reviews, key=lambda review: review.card.id != self._card.id):
            is_named, done = review.card.id == self._card.id, self.decided.get(review.card.id, {})
            charges = (c for c in review.charges if is_named or not self._waited_before(review, c))
            if paths := [
                path for charge in charges for path in charge.sentences if path not in done
            ]:
                return review, paths
        return None


def run(args: argparse.Namespace) -> int:
    if not (args.allow or args.redact):
        args.refuse("name a field with --allow or --redact")
    if ALL_CHARGES in args.allow and ALL_CHARGES in args.redact:
        args.refuse(f'"{ALL_CHARGES}" cannot be both allowed and redacted')
    require_folder(args.content)
    allow, redact = ([f for f in named if f != ALL_CHARGES] for named in (args.allow, args.redact))
    with writing(args.content) as writer:
        deciding = _Deciding(args, writer)
        if allow or redact:
            deciding.enter(deciding.review, allow, redact)
        if ALL_CHARGES in args.allow:
            deciding.allow_all()
        elif ALL_CHARGES in args.redact:
            deciding.redact_all()
        catalog, review = deciding.catalog, deciding.review
        kept_out = decisions.still_redacted(catalog, review, allow)
        decided = deciding.decided.get(review.card.id, {})
        settled = releases.settled(deciding.before, catalog, review.card.id, decided)
        for release in releases.edits(deciding.folder, catalog, settled):
            writer.apply(release)
    _tell_of_files(deciding, writer)
    for name, fields in deciding.decided.items() if ALL_CHARGES in args.allow + args.redact else ():
        whose = "" if name == review.card.id else f" in the paper's review {name}"
        print("\n".join(f"  {done}{whose}: {field}" for field, done in fields.items()))
    for release in writer.applied[-1:] if settled else ():
        print(f"Wrote {release.path}, which lets the next edition follow this decision")
    if kept_out:
        print(f"Still redacted, in whole or in part: {', '.join(kept_out)}")
    if not catalog.entry_of(review.card.id):
        print("The review is off the site, so readers see nothing of this.")
    elif decided and args.reason.strip():
        print("Readers will see the reason on the review's page, less any redacted words in it.")
    if left := review.charges:
        print(f"Still undecided in this review: {', '.join(charge.field for charge in left)}")
    if any(review.card.id in d.reviews and d not in settled for d in catalog.fates.doubts):
        status = command("status", content=args.content)
        print(f"The review is still in doubt: `{status}` says why.")
    if deciding.errors:
        raise Failure(*deciding.errors)
    return 0


def _tell_of_files(deciding: _Deciding, writer: Writer) -> None:
    if not deciding.edits:
        print("Nothing waits for a decision in this review")
    changed = {edit.path for edit in writer.applied}
    for path, edit in deciding.edits.items():
        if path in changed:
            print(f"{'Wrote' if edit.before is None else 'Added to'} {path}")
        else:
            print(f"Nothing to add: {path} says so already")
