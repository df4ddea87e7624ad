"""Pass 2: the stale jobs are rendered into a staging folder, and moved in when all are made."""

import os
import shutil
from collections.abc import Iterator
from functools import lru_cache, partial
from typing import NamedTuple

import msgspec
from xxhash import xxh3_128_digest

from site_builder import files
from site_builder.engine import pool
from site_builder.engine.cache import Cache, digest
from site_builder.engine.output import Output
from site_builder.engine.receipt import Made
from site_builder.engine.store import Store
from site_builder.problems import Failure, fail
from site_builder.site.jobs import AnyJob, Job, PaperPage
from site_builder.site.render import Layout, Renderer

_BATCH_WEIGHT = 500_000
_WEIGHT_OF_A_FILE = 2_000  # beside the size of its job
_DECODE_JOB = msgspec.msgpack.Decoder(AnyJob).decode


class Published(NamedTuple):
    made: dict[str, Made]
    written: int
    removed: int


class _Stale(NamedTuple):
    address: str
    key: bytes
    job: bytes
    weight: int


class _Rendered(NamedTuple):
    address: str
    key: bytes
    files: list[tuple[str, int, bool]]  # path, size, whether it was staged


@lru_cache(maxsize=1)
def _renderer(workshop: str) -> Renderer:
    with open(os.path.join(workshop, "setup"), "rb") as file:
        layout, store = msgspec.msgpack.decode(file.read(), type=tuple[Layout, Store])
    return Renderer(layout, store.load)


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
    with open(path, "wb") as file:
        file.write(data)


def _render_batch(workshop: str, out: str, batch: list[_Stale]) -> list[_Rendered]:
    renderer = _renderer(workshop)
    results = []
    for stale in batch:
        made = []
        for path, data in renderer.render(_DECODE_JOB(stale.job)):
            # A file that would come out the same is left alone, so a deploy skips it.
            if is_new := not _holds(out + path, data):
                _stage(f"{workshop}/site/{path}", data)
            made.append((path, len(data), is_new))
        results.append(_Rendered(stale.address, stale.key, made))
    return results


def _blame(stale: _Stale) -> Failure:
    cause = f"making /{stale.address} killed a worker process"
    return fail("worker", cause, "free some memory; if it happens again, report this")


class Publisher:
    def __init__(self, output: Output, cache: Cache, workers: pool.Pool, program: bytes) -> None:
        self._output = output
        self._cache = cache
        self._workers = workers
        self._program = program

    def publish(
        self, planned: list[Job], layout: Layout, store: Store, before: dict[str, Made]
    ) -> Published:
        # A name of its own, as the workers of a killed build may outlive it by a moment.
        workshops = self._cache.path("workshops")
        workshop = os.path.join(workshops, os.urandom(6).hex())
        shutil.rmtree(workshops, ignore_errors=True)
        os.makedirs(os.path.join(workshop, "site"))
        try:
            files.replace_file(f"{workshop}/setup", msgspec.msgpack.encode((layout, store)))
            kept, rendered = self._render(
                planned, digest((self._program, layout)), before, workshop
            )
            return self._commit(kept, rendered, os.path.join(workshop, "site"))
        finally:
            self._workers.close()
            shutil.rmtree(workshops, ignore_errors=True)

    def _render(
        self, planned: list[Job], salt: bytes, before: dict[str, Made], workshop: str
    ) -> tuple[dict[str, Made], list[_Rendered]]:
        kept: dict[str, Made] = {}
        rendered = []
        prefix = self._output.prefix
        with pool.progress("Writing", len(planned)) as advance:

            def stale() -> Iterator[_Stale]:
                for job in planned:
                    packed = msgspec.msgpack.encode(job)
                    key = xxh3_128_digest(salt + xxh3_128_digest(packed))
                    made = before.get(job.address)
                    if made and made.key == key and made.is_intact(prefix):
                        kept[job.address] = made
                        advance(1)
                    else:
                        extra = _WEIGHT_OF_A_FILE * (3 if isinstance(job, PaperPage) else 1)
                        yield _Stale(job.address, key, packed, len(packed) + extra)

            batches = pool.batched(stale(), lambda item: item.weight, _BATCH_WEIGHT)
            work = partial(_render_batch, workshop, prefix)
            for result in self._workers.run(work, batches, _blame):
                rendered.append(result)
                advance(1)
        return kept, rendered

    def _commit(self, made: dict[str, Made], rendered: list[_Rendered], staged: str) -> Published:
        written = {path for result in rendered for path, _, is_new in result.files if is_new}
        wanted = {path for result in rendered for path, _, _ in result.files}
        wanted.update(path for job in made.values() for path, _, _ in job.files)
        removed = self._output.commit(staged, written, wanted)
        prefix = self._output.prefix
        for address, key, paths in rendered:
            made[address] = Made(key, [(p, size, files.stamp(prefix + p)) for p, size, _ in paths])
        return Published(made, len(written), removed)
