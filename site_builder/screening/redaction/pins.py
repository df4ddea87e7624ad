"""A pin is a digest of a field's text. With it a note follows the text, and not its place.

A record that is exported again may have its comments in another order. A note that redacts
`major_comments[1]` and stores its pin still finds that comment.
"""

from collections import defaultdict
from functools import cached_property
from hashlib import sha256

from site_builder.model.review import Review
from site_builder.records import field_paths
from site_builder.screening.redaction import copies, sentence_paths
from site_builder.screening.redaction.statements import is_followed


def pin_of(*texts: str) -> str:
    """Notes store pins, so this recipe never changes."""
    return sha256("\n".join(sorted(map(copies.key_of, texts))).encode()).hexdigest()[:12]


class Pins:
    """The pins of one review."""

    def __init__(self, review: Review) -> None:
        self._review = review

    @cached_property
    def paths(self) -> set[str]:
        """Every path that a note can name."""
        leaves = field_paths.leaves(self._review)
        return {holder for path in leaves for holder in field_paths.holders(path)}.union(
            self._sentences
        )

    @cached_property
    def _sentences(self) -> dict[str, str]:
        return sentence_paths.of_review(self._review)

    @cached_property
    def _texts(self) -> dict[str, str]:
        return field_paths.texts(self._review)

    @cached_property
    def by_path(self) -> dict[str, str]:
        """The pin of each field that holds text. A number cannot move, and needs none."""
        pinned_texts = defaultdict(list)
        # A list or a whole stage is pinned by all the prose inside it.
        for path, text in self._texts.items():
            if field_paths.is_prose(path):
                for holder in field_paths.own_holders(path):
                    pinned_texts[holder].append(text)
        for path, text in self._texts.items():
            pinned_texts[path] = pinned_texts[field_paths.as_named(path)] = [text]
        # A comment that is a heading and nothing else is pinned by that heading.
        for path, text in self._texts.items():
            if path.endswith(".section") and field_paths.is_built_in(path):
                pinned_texts.setdefault(path.removesuffix(".section"), [text])
        pinned_texts |= {path: [sentence] for path, sentence in self._sentences.items()}
        return {path: pin_of(*texts) for path, texts in pinned_texts.items()}

    @cached_property
    def _paths_by_pin(self) -> dict[str, list[str]]:
        paths = defaultdict(list)
        for path, pin in self.by_path.items():
            paths[pin].append(path)
        return paths

    def is_mere_label(self, path: str) -> bool:
        """Whether the field holds no more than a label, which other fields may have by chance."""
        if path in self._texts:
            return not is_followed(path, self._texts[path])
        heading = f"{path}.section"
        is_heading_alone = self.by_path.get(heading, "") == self.by_path.get(path)
        return is_heading_alone and self.is_mere_label(heading)

    def follow(self, path: str, pin: str) -> list[str]:
        """The paths at which the text that was pinned at `path` stands now."""
        if self.by_path.get(path) == pin and self.is_mere_label(path):
            return [path]
        matches, shape = self._paths_by_pin.get(pin, []), field_paths.shape_of(path)
        if not sentence_paths.field_of(path):  # a field that has grown by a sentence is new text
            matches = [match for match in matches if match not in self._sentences]
        if same_shape := [match for match in matches if field_paths.shape_of(match) == shape]:
            return same_shape
        # A list of one comment has that comment's pin, so keep to the innermost paths.
        outer = {holder for match in matches for holder in field_paths.holders(match)[:-1]}
        return [match for match in matches if match not in outer]
