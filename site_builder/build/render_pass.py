"""Pass 2: the stale jobs are rendered into a staging folder, and moved in when all are made."""

import os
import shutil
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from functools import lru_cache, partial
from typing import NamedTuple

import msgspec
from jinja2.bccache import Bucket, BytecodeCache
from xxhash import xxh3_128_digest

from site_builder import files
from site_builder.engine import pool
from site_builder.engine.cache import Cache, digest
from site_builder.engine.output import Output
from site_builder.engine.receipt import Made
from site_builder.engine.store import Store
from site_builder.problems import Failure, fail
from site_builder.site.jobs import AnyJob, Exports, Job, PaperPage
from site_builder.site.render import Layout, Renderer

_BATCH_WEIGHT = 500_000
_WEIGHT_OF_A_FILE = 2_000  # beside the size of its job
_CREATE = os.O_WRONLY | os.O_CREAT | os.O_TRUNC | getattr(os, "O_BINARY", 0)
_DECODE_JOB = msgspec.msgpack.Decoder(AnyJob).decode


class Order(NamedTuple):
    jobs: list[Job]
    layout: Layout
    store: Store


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
class _Workshop:
    """Where a build renders. Its `setup` file tells each worker, once, what all jobs share."""

    folder: str
    out: str
    salt: bytes
    cache: Cache = field(compare=False)


@lru_cache(maxsize=1)
def _renderer(workshop: _Workshop) -> Renderer:
    with open(os.path.join(workshop.folder, "setup"), "rb") as file:
        layout, store = msgspec.msgpack.decode(file.read(), type=tuple[Layout, Store])
    return Renderer(layout, store.load, _CompiledTemplates(workshop.cache, workshop.salt))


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
    workshop: _Workshop, outputs: Iterable[tuple[str, bytes]]
) -> list[tuple[str, int, bool]]:
    made = []
    for path, data in outputs:
        # A file that would come out the same is left alone, so a deploy skips it.
        if is_new := not _holds(workshop.out + path, data):
            _stage(f"{workshop.folder}/site/{path}", data)
        made.append((path, len(data), is_new))
    return made


def _render_batch(workshop: _Workshop, batch: list[_Stale]) -> list[_Rendered]:
    renderer = _renderer(workshop)
    # All of the rendering and then all of the writing is a tenth faster than taking turns.
    rendered = [(stale, list(renderer.render(_DECODE_JOB(stale.job)))) for stale in batch]
    return [_Rendered(s.address, s.key, _staged(workshop, outputs)) for s, outputs in rendered]


def _blame(stale: _Stale) -> Failure:
    cause = f"making /{stale.address} killed a worker process"
    return fail("worker", cause, "free some memory; if it happens again, report this")


class Publisher:
    def __init__(self, output: Output, cache: Cache, workers: pool.Pool, program: bytes) -> None:
        self._output = output
        self._cache = cache
        self._workers = workers
        self._program = program

    def publish(self, order: Order, before: dict[str, Made]) -> Published:
        planned, layout, store = order
        # A name of its own, as the workers of a killed build may outlive it by a moment.
        workshops = self._cache.path("workshops")
        folder = os.path.join(workshops, os.urandom(6).hex())
        salt = digest((self._program, layout))
        shutil.rmtree(workshops, ignore_errors=True)
        os.makedirs(os.path.join(folder, "site"))
        try:
            files.replace_file(f"{folder}/setup", msgspec.msgpack.encode((layout, store)))
            workshop = _Workshop(folder, self._output.prefix, salt, self._cache)
            kept, rendered = self._render(planned, before, workshop)
            return self._commit(kept, rendered, os.path.join(folder, "site"))
        finally:
            self._workers.close()
            shutil.rmtree(workshops, ignore_errors=True)

    def _render(
        self, planned: list[Job], before: dict[str, Made], workshop: _Workshop
    ) -> tuple[dict[str, Made], list[_Rendered]]:
        kept: dict[str, Made] = {}
        rendered = []
        prefix = self._output.prefix
        with pool.progress("Writing", len(planned)) as advance:

            def stale() -> Iterator[_Stale]:
                for job in planned:
                    key = xxh3_128_digest(workshop.salt + job.digest())
                    made = before.get(job.address)
                    if made and made.key == key and made.is_intact(prefix):
                        kept[job.address] = made
                        advance(1)
                    elif isinstance(job, Exports):  # too large to be worth sending to a worker
                        outputs = _renderer(workshop).render(job)
                        rendered.append(_Rendered(job.address, key, _staged(workshop, outputs)))
                        advance(1)
                    else:
                        packed = msgspec.msgpack.encode(job)
                        extra = _WEIGHT_OF_A_FILE * (3 if isinstance(job, PaperPage) else 1)
                        yield _Stale(job.address, key, packed, len(packed) + extra)

            batches = pool.batched(stale(), lambda item: item.weight, _BATCH_WEIGHT)
            work = partial(_render_batch, workshop)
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
