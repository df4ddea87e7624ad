"""A pin is a digest of a field's text. With it a note follows the text, and not its place."""

from collections import defaultdict
from functools import cached_property
from hashlib import sha256

from site_builder.model.review import Review
from site_builder.reviews import copies, field_paths
from site_builder.reviews.statements import is_followed


def pin_of(*texts: str) -> str:
    """Notes store these, so the recipe never changes."""
    return sha256("\n".join(sorted(map(copies.key_of, texts))).encode()).hexdigest()[:12]


class Pins:
    """The pins of one review, for every path that a note can name."""

    def __init__(self, review: Review) -> None:
        self._review = review

    @cached_property
    def paths(self) -> set[str]:
        leaves = field_paths.leaves(self._review)
        return {holder for path, _ in leaves for holder in field_paths.holders(path)}

    @cached_property
    def _texts(self) -> dict[str, str]:
        return dict(field_paths.texts(self._review))

    @cached_property
    def by_path(self) -> dict[str, str]:
        """A field that holds no text cannot move, and has none."""
        texts, held = self._texts, defaultdict(list)
        for path, text in texts.items():
            for holder in field_paths.holders(path) if field_paths.is_prose(path) else ():
                held[holder].append(text)
        held |= {
            name: [t] for path, t in texts.items() for name in (path, field_paths.as_named(path))
        }
        for path, text in texts.items():
            if path.endswith(".section"):  # a comment may be a heading and nothing else
                held.setdefault(path.removesuffix(".section"), [text])
        return {path: pin_of(*found) for path, found in held.items()}

    @cached_property
    def _by_pin(self) -> dict[str, list[str]]:
        found = defaultdict(list)
        for path, pin in self.by_path.items():
            found[pin].append(path)
        return found

    def is_mere_label(self, path: str) -> bool:
        """Whether the field holds no more than a label, which other fields have by chance."""
        if path in self._texts:
            return not is_followed(path, self._texts[path])
        heading = f"{path}.section"
        is_heading_alone = self.by_path.get(heading, "") == self.by_path.get(path)
        return is_heading_alone and self.is_mere_label(heading)

    def follow(self, path: str, pin: str) -> list[str]:
        """Where the text that was at `path` is now."""
        if self.by_path.get(path) == pin and self.is_mere_label(path):
            return [path]
        shape, found = field_paths.shape_of(path), self._by_pin.get(pin, [])
        alike = [other for other in found if field_paths.shape_of(other) == shape]
        # A list of one comment has that comment's pin, so keep to the innermost paths.
        outer = {holder for other in found for holder in field_paths.holders(other)[:-1]}
        return alike or [other for other in found if other not in outer]
