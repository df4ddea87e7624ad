"""A job holds all that one output needs, so the digest of a job says whether that is stale.

That digest is taken from the job's fields, in `digest_of`, and no job has a say in it. Beside its
fields a job can read only whole reviews, which it names by their digests, and through the renderer
the settings and the theme, whose digest the build adds.

Keep clocks and site-wide counts out of a job, or one new review rewrites every page.
"""

from collections.abc import Iterable, Iterator
from typing import Any, ClassVar, final

from msgspec import Struct
from msgspec.structs import asdict, astuple

from site_builder.digests import digest
from site_builder.model.entry import Entry
from site_builder.render.renderer import Cached, Renderer
from site_builder.steps import Steps

File = tuple[str, bytes]  # path and content
Files = Iterator[File]


class Job(Struct, array_like=True, gc=False):
    address: str  # a job that makes several files makes them in the folder of its address

    in_sitemap: ClassVar[bool] = False
    weight: ClassVar[int] = 1  # the work of rendering it, where a plain page is 1
    is_bulk: ClassVar[bool] = False  # it covers thousands of reviews, and takes long
    in_worker: ClassVar[bool] = True  # False if sending it would cost more than rendering it
    is_last: ClassVar[bool] = False  # it is quick once the other jobs have filled the memo

    def paths(self) -> Iterable[str]:
        """What the editor's texts may link to."""
        return (self.address,)

    def render(self, renderer: Renderer) -> Files:
        raise NotImplementedError

    def render_in_steps(self, renderer: Renderer) -> Steps[Iterable[File]]:
        """A kind of job that a site has thousands of divides its work here."""
        yield
        return list(self.render(renderer))

    def files(self, renderer: Renderer) -> Files:
        """`render`, with a template's mistake reported at its file and line."""
        with renderer.mistakes_named():
            yield from self.render(renderer)


class PageJob(Job):
    """One page from one template. The job's fields are the template's variables."""

    template: ClassVar[str]
    in_sitemap = True

    def variables(self, renderer: Renderer) -> dict[str, Any]:
        return asdict(self)

    def render(self, renderer: Renderer) -> Files:
        yield renderer.page(self.template, self.variables(renderer))


class FixedFile(Job):
    """A template that needs nothing but the settings."""

    template: str

    def render(self, renderer: Renderer) -> Files:
        yield renderer.page(self.template, asdict(self))


class DataJob(Job):
    """A job that is not given the theme or the settings, so no change to those makes it stale."""

    def write(self, cached: Cached) -> Files:
        raise NotImplementedError

    @final
    def render(self, renderer: Renderer) -> Files:
        return self.write(renderer.cached)


def digest_of(job: Job) -> bytes:
    return digest([type(job).__name__, *map(_shortened, astuple(job))])


def _shortened(field: Any) -> Any:
    """A list of entries as their keys, each a digest of the whole entry. Likewise a list of jobs.

    This is only for speed. A review stands in about twenty lists and feeds, and packing it for
    each of them adds 5% to a build after one edit.
    """
    if type(field) is list and field and type(field[0]) is Entry:
        return [entry and entry.key for entry in field]
    if type(field) is list and field and isinstance(field[0], Job):
        return list(map(digest_of, field))
    return field
