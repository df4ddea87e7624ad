"""What the last build wrote, and from what."""

from typing import NamedTuple

from msgspec import Struct, field

from site_builder import files
from site_builder.build.output import Output


class Options(NamedTuple):
    """The arguments of a build that bear on what it writes."""

    content: str
    out: str
    base_url: str | None
    keep_going: bool
    drafts: bool
    allow_shrink: bool


class Made(Struct, array_like=True, gc=False):
    """The files of one job."""

    key: bytes
    files: list[tuple[str, int, int]]  # path, size, stamp

    def is_intact(self, prefix: str) -> bool:
        """False after anyone touched one of them, a build that was killed included."""
        return all(files.stamp(prefix + path) == stamp for path, _, stamp in self.files)


class KeptBack(Struct):
    """What the editor kept off the site."""

    papers: set[str] = set()
    reviews: set[str] = set()
    # By review: the digest of its record, and the path of each redacted text by its pin.
    texts: dict[str, tuple[bytes, dict[str, str]]] = {}
    charges: bool = False


class LastBuild(Struct):
    inputs: bytes = b""
    own_stamps: tuple[int, int] = (0, 0)
    made: dict[str, Made] = {}  # by the job's address
    reviews: int = 0
    papers: int = 0
    selected_from: int = 0  # how many papers there are, if `[[select]]` chose among them
    messages: str = ""
    has_errors: bool = False
    base_url: str = ""
    kept_back: KeptBack = field(default_factory=KeptBack)

    def still_holds(self, inputs: bytes, output: Output) -> bool:
        return (
            self.inputs == inputs
            and self.own_stamps == output.own_stamps()
            and all(made.is_intact(output.prefix) for made in self.made.values())
        )

    def sizes(self) -> dict[str, int]:
        return {path: size for made in self.made.values() for path, size, _ in made.files}
