"""`init`: start a site."""

import argparse
import io
import os
import shlex
import uuid
import zipfile
from base64 import urlsafe_b64encode
from hashlib import sha256
from importlib.metadata import distribution
from pathlib import Path

from site_builder import arguments, files, invocation
from site_builder.content.folder import builtin_theme

_STARTER = Path(__file__).with_name("starter")
_COPIES = {
    "content/site.toml": "site.toml",
    ".gitignore": "gitignore",
    ".github/workflows/pages.yml": "pages.yml",
}
_NEXT = """
Put records in {reviews}, then in {folder} run:
  {program} status   to see what needs you
  {program} serve    to preview
  {program} build    to write public/

Raw records hold confidential remarks on real people. The site leaves those out, but the
records themselves do not: keep their repository private."""


def _own_wheel() -> tuple[str, bytes]:
    """This very program as a wheel: the one source of it that is sure to exist."""
    installed = distribution("review-digest")
    name = f"review_digest-{installed.version}"
    sources = [s for s in files.walk(str(_STARTER.parents[1])) if not s.name.startswith("_theme/")]
    sources += (source._replace(name=f"_theme/{source.name}") for source in builtin_theme())
    members = {f"site_builder/{s.name}": Path(s.path).read_bytes() for s in sorted(sources)}
    for part in ("METADATA", "WHEEL", "entry_points.txt"):
        members[f"{name}.dist-info/{part}"] = (installed.read_text(part) or "").encode()
    record = [
        f"{path},sha256={urlsafe_b64encode(sha256(data).digest()).decode().rstrip('=')},{len(data)}"
        for path, data in members.items()
    ]
    listing = f"{name}.dist-info/RECORD"
    members[listing] = "\n".join([*record, f"{listing},,\n"]).encode()
    wheel = io.BytesIO()
    with zipfile.ZipFile(wheel, "w") as archive:
        for path, data in members.items():
            archive.writestr(zipfile.ZipInfo(path), data, zipfile.ZIP_DEFLATED)
    return f"{name}-py3-none-any.whl", wheel.getvalue()


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("folder", metavar="DIR", type=arguments.folder)


def run(args: argparse.Namespace) -> int:
    root = Path(args.folder)
    wanted = {path: (_STARTER / name).read_bytes() for path, name in _COPIES.items()}
    own_id = str(uuid.uuid4()).encode()
    wanted["content/site.toml"] = wanted["content/site.toml"].replace(b"{id}", own_id)
    wanted |= {f"content/{part}/.gitkeep": b"" for part in ("reviews", "issues", "notes", "pages")}
    name, wheel = _own_wheel()
    # The workflow installs the one wheel that is there, so a second would break it.
    present = next(root.glob("vendor/review_digest-*.whl"), None)
    wanted[f"vendor/{present.name if present else name}"] = wheel
    for path, data in wanted.items():
        target = root / path
        target.parent.mkdir(parents=True, exist_ok=True)
        try:
            with target.open("xb") as file:
                file.write(data)
            print(f"wrote {target if data else target.parent}")
        except FileExistsError:
            print(f"kept  {target if data else target.parent}")
    start, *rest = invocation.program()
    program = shlex.join([os.path.abspath(start) if os.sep in start else start, *rest])
    print(_NEXT.format(reviews=root / "content" / "reviews", folder=root, program=program))
    return 0
