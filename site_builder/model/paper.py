"""What is known of a paper, from papers.jsonl."""

from site_builder.model.value import Value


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
