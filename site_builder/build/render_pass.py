"""Pass 2: the stale jobs are rendered into a staging folder."""

import os
import shutil
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import cache, lru_cache, partial
from typing import NamedTuple

import msgspec
from jinja2.bccache import Bucket, BytecodeCache
from xxhash import xxh3_128_digest

from site_builder import files
from site_builder.build.cache import Cache
from site_builder.build.last_build import Made
from site_builder.build.output import Output
from site_builder.build.pool import Pool, batched, progress
from site_builder.build.review_store import ReviewStore
from site_builder.build.site_plan import SitePlan
from site_builder.digests import digest
from site_builder.memo import Memo
from site_builder.problems import Failure, fail
from site_builder.render.job import Job
from site_builder.render.renderer import Renderer, SharedContext

_BATCH_WEIGHT = 500_000
_WEIGHT_OF_A_FILE = 2_000  # beside the size of its job
_CREATE = os.O_WRONLY | os.O_CREAT | os.O_TRUNC | getattr(os, "O_BINARY", 0)
_decoder = cache(msgspec.msgpack.Decoder)


class _Stale(NamedTuple):
    address: str
    key: bytes
    kind: type[Job]
    job: bytes


class _RenderedJob(NamedTuple):
    address: str
    key: bytes
    files: list[tuple[str, int, bool]]  # path, size, whether it was staged


class Rendered:
    """The files that the site should have, and those of them that were staged."""

    def __init__(self, kept: dict[str, Made], fresh: list[_RenderedJob]) -> None:
        self._kept, self._fresh = kept, fresh
        self.written = {path for job in fresh for path, _, is_new in job.files if is_new}
        self.wanted = {path for job in fresh for path, _, _ in job.files}
        self.wanted.update(path for job in kept.values() for path, _, _ in job.files)

    def stamped(self, output: Output) -> dict[str, Made]:
        """What each job made, once its files are in place."""
        return self._kept | {
            address: Made(key, [(p, size, files.stamp(output.prefix + p)) for p, size, _ in paths])
            for address, key, paths in self._fresh
        }


class _CompiledTemplates(BytecodeCache):
    """Compiling them takes longer than the rest of a small rebuild's rendering."""

    def __init__(self, cache: Cache, salt: bytes) -> None:
        self._cache, self._salt = cache, salt

    def load_bytecode(self, bucket: Bucket) -> None:
        salt, code = self._cache.load(f"template-{bucket.key}", tuple[bytes, bytes]) or (b"", b"")
        if salt == self._salt:  # the code has settings folded into it
            bucket.bytecode_from_string(code)

    def dump_bytecode(self, bucket: Bucket) -> None:
        self._cache.save(f"template-{bucket.key}", (self._salt, bucket.bytecode_to_string()))


@dataclass(frozen=True)
class StagingArea:
    """Where a build renders. Its `setup` file tells each worker, once, what all jobs share."""

    folder: str
    out: str
    cache: Cache = field(compare=False)

    @property
    def site(self) -> str:
        return os.path.join(self.folder, "site")

    @property
    def setup(self) -> str:
        return os.path.join(self.folder, "setup")


@contextmanager
def staging_area(cache: Cache, output: Output) -> Iterator[StagingArea]:
    # A name of its own, as the workers of a killed build may outlive it by a moment.
    areas = cache.path("staging")
    staging = StagingArea(os.path.join(areas, os.urandom(6).hex()), output.prefix, cache)
    shutil.rmtree(areas, ignore_errors=True)
    os.makedirs(staging.site)
    try:
        yield staging
    finally:
        shutil.rmtree(areas, ignore_errors=True)


@lru_cache(maxsize=1)
def _renderer(staging: StagingArea) -> Renderer:
    with open(staging.setup, "rb") as file:
        shared, store, salt = _decoder(tuple[SharedContext, ReviewStore, bytes]).decode(file.read())
    templates = _CompiledTemplates(staging.cache, salt)
    return Renderer(shared, store.load, templates, Memo(staging.cache, salt))


def _holds(path: str, data: bytes) -> bool:
    try:
        if os.lstat(path).st_size != len(data):
            return False
        with open(path, "rb", buffering=0) as file:
            return file.readall() == data
    except OSError:
        return False


def _stage(path: str, data: bytes) -> None:
    folder = os.path.dirname(path)
    try:
        os.mkdir(folder)
    except FileNotFoundError:
        os.makedirs(folder, exist_ok=True)
    except FileExistsError:
        pass
    handle = os.open(path, _CREATE, 0o666)  # `open` would make three more system calls
    try:
        while data:
            data = data[os.write(handle, data) :]
    finally:
        os.close(handle)


def _staged(
    staging: StagingArea, outputs: Iterable[tuple[str, bytes]]
) -> list[tuple[str, int, bool]]:
    made, site = [], staging.site
    for path, data in outputs:
        # A file that would come out the same is left alone, so a deploy skips it.
        if is_new := not _holds(staging.out + path, data):
            _stage(f"{site}/{path}", data)
        made.append((path, len(data), is_new))
    return made


def _render_batch(staging: StagingArea, batch: list[_Stale]) -> list[_RenderedJob]:
    renderer = _renderer(staging)
    # All of the rendering and then all of the writing is a tenth faster than taking turns.
    rendered = [(s, list(_decoder(s.kind).decode(s.job).files(renderer))) for s in batch]
    return [_RenderedJob(s.address, s.key, _staged(staging, outputs)) for s, outputs in rendered]


def _weight(stale: _Stale) -> int:
    return len(stale.job) + _WEIGHT_OF_A_FILE * stale.kind.weight


def _blame(stale: _Stale) -> Failure:
    cause = f"making /{stale.address} killed a worker process"
    return fail("worker", cause, "free some memory; if it happens again, report this")


def render(
    site: SitePlan, before: dict[str, Made], staging: StagingArea, pool: Pool, program: bytes
) -> Rendered:
    salt = digest((program, site.shared))
    files.replace_file(staging.setup, msgspec.msgpack.encode((site.shared, site.store, salt)))
    kept: dict[str, Made] = {}
    fresh = []
    with progress("Writing", len(site.jobs)) as advance:

        def stale() -> Iterator[_Stale]:
            for job in site.jobs:
                key = xxh3_128_digest(salt + job.digest())
                made = before.get(job.address)
                if made and made.key == key and made.is_intact(staging.out):
                    kept[job.address] = made
                    advance(1)
                elif job.in_worker:
                    yield _Stale(job.address, key, type(job), msgspec.msgpack.encode(job))
                else:
                    outputs = job.files(_renderer(staging))
                    fresh.append(_RenderedJob(job.address, key, _staged(staging, outputs)))
                    advance(1)

        batches = batched(stale(), _weight, _BATCH_WEIGHT)
        for result in pool.run(partial(_render_batch, staging), batches, _blame):
            fresh.append(result)
            advance(1)
    return Rendered(kept, fresh)
