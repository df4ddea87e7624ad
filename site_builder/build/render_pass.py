"""Renders the stale jobs into a staging folder, from which their files later move to the output."""

import math
import os
import shutil
import time
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import cache, lru_cache, partial
from itertools import groupby
from pathlib import Path
from typing import NamedTuple

from jinja2.bccache import Bucket, BytecodeCache
from msgspec import Struct, msgpack
from xxhash import xxh3_128_digest

from site_builder import files
from site_builder.build.cache import Cache, FolderCache
from site_builder.build.last_build import JobOutput, OutputFile
from site_builder.build.pool import Pool, batched, progress
from site_builder.build.record_cache import load_review, memo_of
from site_builder.problems import Failure, fail
from site_builder.render.fragments import Fragments
from site_builder.render.job import DataJob, File, Job, digest_of
from site_builder.render.renderer import Cached, Renderer, SharedContext
from site_builder.steps import together
from site_builder.store import Shelf

# A batch for a worker is weighed in bytes of packed jobs, plus so much for each file.
_BATCH_WEIGHT = 500_000
_WEIGHT_OF_A_FILE = 2_000
_decoder = cache(msgpack.Decoder)


class _PackedJob(NamedTuple):
    """A job on its way to a worker. MessagePack is quicker than the pool's pickle."""

    address: str
    key: bytes
    kind: type[Job]
    job: bytes


class _RenderedJob(Struct, array_like=True):
    address: str
    kind: str
    seconds: float
    output: JobOutput


@dataclass
class RenderedSite:
    outputs: dict[str, JobOutput] = field(default_factory=dict)  # of every job, by its address
    staged: list[OutputFile] = field(default_factory=list)  # the files that are new or differ
    linkable: list[str] = field(default_factory=list)  # what the editor's texts may link to
    # By kind of job, how many were stale, and the seconds that they took.
    stale: Counter[str] = field(default_factory=Counter)
    seconds: dict[str, float] = field(default_factory=dict)

    def add(self, job: _RenderedJob) -> None:
        self.outputs[job.address] = job.output
        self.staged += (file for file in job.output.files if file.stamp == files.MISSING)
        self.stale[job.kind] += 1
        self.seconds[job.kind] = self.seconds.get(job.kind, 0) + job.seconds


class _CompiledTemplates(BytecodeCache):
    """Compiling the templates takes longer than the rest of a small rebuild's rendering."""

    def __init__(self, shelf: Shelf[bytes]) -> None:
        self._shelf = shelf

    def load_bytecode(self, bucket: Bucket) -> None:
        if code := self._shelf.get(bucket.key.encode()):
            bucket.bytecode_from_string(code)

    def dump_bytecode(self, bucket: Bucket) -> None:
        self._shelf.put(bucket.bytecode_to_string(), bucket.key.encode())


@dataclass(frozen=True)
class StagingArea:
    """Where one build renders. It is sent to the workers with each batch."""

    folder: str
    out: str  # the output folder, with a final slash
    content_cache: FolderCache = field(compare=False)
    output_cache: FolderCache = field(compare=False)

    @property
    def site(self) -> str:
        return os.path.join(self.folder, "site")

    @property
    def shared_file(self) -> Path:
        """The settings and templates, which a worker reads once and not with each batch."""
        return Path(self.folder, "shared")


@contextmanager
def staging_area(
    cache: Cache, out: str, content_cache: FolderCache, output_cache: FolderCache
) -> Iterator[StagingArea]:
    areas = cache.path(f"staging-{output_cache.folder}")
    # Each build has a folder of its own, as the workers of a killed one may outlive it by a moment.
    folder = os.path.join(areas, os.urandom(6).hex())
    staging = StagingArea(folder, out, content_cache, output_cache)
    shutil.rmtree(areas, ignore_errors=True)
    os.makedirs(staging.site)
    try:
        yield staging
    finally:
        shutil.rmtree(areas, ignore_errors=True)


def fragments_of(output_cache: FolderCache, shared: SharedContext) -> Fragments:
    return Fragments(output_cache.shelf("fragments", str, version=shared.digest()))


@lru_cache(maxsize=1)
def _renderer(staging: StagingArea) -> Renderer:
    shared = msgpack.decode(staging.shared_file.read_bytes(), type=SharedContext)
    cached = Cached(partial(load_review, staging.content_cache), memo_of(staging.content_cache))
    # Jinja works constants such as a stylesheet's address into the code, hence the version.
    compiled: Shelf[bytes] = staging.output_cache.shelf("templates", bytes, version=shared.digest())
    fragments = fragments_of(staging.output_cache, shared)
    return Renderer(shared, cached, _CompiledTemplates(compiled), fragments)


def _stage(staging: StagingArea, path: str, data: bytes) -> OutputFile:
    """A file that the output has already is left alone, so that a deploy skips it.

    Only such a file has a stamp yet.
    """
    file = OutputFile(path, len(data), xxh3_128_digest(data))
    if not file.is_in(staging.out):
        target = f"{staging.site}/{path}"
        try:
            os.mkdir(os.path.dirname(target))  # most pages need just this one new folder
        except FileNotFoundError:
            os.makedirs(os.path.dirname(target), exist_ok=True)
        except FileExistsError:
            pass
        with open(target, "wb") as staged:
            staged.write(data)
    return file


def _render_jobs(staging: StagingArea, jobs: list[tuple[Job, bytes]]) -> list[_RenderedJob]:
    """Each job comes with its key."""
    renderer, rendered = _renderer(staging), []
    for kind, of_kind in groupby(jobs, lambda keyed: type(keyed[0])):
        start, alike = time.perf_counter(), list(of_kind)
        with renderer.mistakes_named():
            # The files of a bulk job would take much memory, so each is staged once it is made.
            made: Iterable[Iterable[File]] = (
                (job.render(renderer) for job, _ in alike)
                if kind.is_bulk
                else together(job.render_in_steps(renderer) for job, _ in alike)
            )
            staged = [[_stage(staging, *file) for file in own] for own in made]
        seconds = (time.perf_counter() - start) / len(alike)
        for (job, key), own in zip(alike, staged, strict=True):
            rendered.append(_RenderedJob(job.address, kind.__name__, seconds, JobOutput(key, own)))
    renderer.kept_fragments.save()
    return rendered


def _render_batch(staging: StagingArea, batch: list[_PackedJob]) -> list[bytes]:
    jobs = [(_decoder(packed.kind).decode(packed.job), packed.key) for packed in batch]
    return [msgpack.encode(_render_jobs(staging, jobs))]


def _weight(packed: _PackedJob) -> float:
    if packed.kind.is_bulk:  # it takes long, so it must not wait for its batch to fill
        return math.inf
    return len(packed.job) + _WEIGHT_OF_A_FILE * packed.kind.weight


def _blame(packed: _PackedJob) -> Failure:
    cause = f"making /{packed.address} killed a worker process"
    return fail("worker", cause, "free some memory; if it happens again, report this")


def render(
    jobs: Iterable[Job],
    shared: SharedContext,
    before: dict[str, JobOutput],
    staging: StagingArea,
    pool: Pool,
) -> RenderedSite:
    """A job is stale if its key is not what it was `before`, or if one of its files has changed."""
    staging.shared_file.write_bytes(msgpack.encode(shared))
    program = staging.content_cache.program
    program_and_theme = program + shared.digest()
    result, last = RenderedSite(), list[tuple[Job, bytes]]()
    with progress("Writing", len(before) or None) as advance:

        def add(rendered: list[_RenderedJob]) -> None:
            for job in rendered:
                result.add(job)
            advance(len(rendered))

        def for_workers() -> Iterator[_PackedJob]:
            for job in jobs:
                result.linkable += job.paths()
                beside_job = program if isinstance(job, DataJob) else program_and_theme
                key = xxh3_128_digest(beside_job + digest_of(job))
                output = before.get(job.address)
                if output and output.key == key and output.is_in(staging.out):
                    result.outputs[job.address] = output
                    advance(1)
                elif job.is_last:
                    last.append((job, key))
                elif job.in_worker:
                    yield _PackedJob(job.address, key, type(job), msgpack.encode(job))
                else:
                    add(_render_jobs(staging, [(job, key)]))

        batches = batched(for_workers(), _weight, _BATCH_WEIGHT)
        for answer in pool.run(partial(_render_batch, staging), batches, _blame):
            add(_decoder(list[_RenderedJob]).decode(answer))
        add(_render_jobs(staging, last))
    return result
