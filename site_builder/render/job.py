"""A job holds all that one output needs, so the digest of a job says whether that is stale.

Keep clocks and site-wide counts out of a job, or one new review rewrites every page.
"""

from collections.abc import Iterable, Iterator
from typing import Any, ClassVar

from msgspec import Struct
from msgspec.structs import asdict

from site_builder.digests import digest
from site_builder.render.renderer import Renderer

Files = Iterator[tuple[str, bytes]]  # path and content


class Job(Struct, tag=True, array_like=True, gc=False):
    address: str  # a job that makes several files makes them in the folder of its address

    in_sitemap: ClassVar[bool] = False
    weight: ClassVar[int] = 1  # the work of rendering it, where a plain page is 1
    is_bulk: ClassVar[bool] = False  # it covers thousands of reviews, and takes long
    in_worker: ClassVar[bool] = True  # False if sending it would cost more than rendering it

    def digest(self) -> bytes:
        return digest(self)

    def paths(self) -> Iterable[str]:
        """What the editor's texts may link to."""
        return (self.address,)

    def render(self, renderer: Renderer) -> Files:
        raise NotImplementedError

    def files(self, renderer: Renderer) -> Files:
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
