"""What is known of a paper, from papers.jsonl."""

from itertools import takewhile

from site_builder.model.value import Value

_GROUPS = tuple(
    f" {word}"
    for word in ("collaboration", "collaborations", "consortium", "team", "group", "project")
)


def is_group(name: str) -> bool:
    """Whether an author is a body, such as "ATLAS Collaboration", and not a person."""
    return "," not in name and name.lower().endswith(_GROUPS)


class Paper(Value, frozen=True):
    id: str
    title: str = ""
    authors: tuple[str, ...] = ()
    bibtex_authors: tuple[str, ...] = ()  # "Surname, Given", where the file says which is which
    abstract: str = ""
    categories: tuple[str, ...] = ()
    comments: str = ""
    journal: str = ""
    doi: str = ""
    latest_version: int = 0
    decision: str = ""  # a venue's, in its own words
    venue: str = ""
    url: str = ""
    pdf: str = ""  # an address, for a paper that is not on arXiv

    @property
    def byline(self) -> str:
        """The authors in short. A collaboration that signs first stands for its members."""
        names = self.authors
        if names and is_group(names[0]):
            names = tuple(takewhile(is_group, names))
        return f"{names[0]} et al." if len(names) > 2 else " and ".join(names)
