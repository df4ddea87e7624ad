"""`init`: start a site, with a content folder, a workflow and a wheel of this program."""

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

from site_builder import arguments, files, invocation, urls
from site_builder.content.folder import builtin_theme

_STARTER = Path(__file__).with_name("starter")
_POLICY = "content/pages/policy.md"
# By path in the new site, the file in starter/ that is copied there.
_COPIES = {
    "content/site.toml": "site.toml",
    _POLICY: "policy.md",
    ".gitignore": "gitignore",
    ".gitattributes": "gitattributes",
    ".github/workflows/pages.yml": "pages.yml",
}
_FOLDERS = ("reviews", "issues", "notes", "pages")
_NEXT_STEPS = """
Put records in {reviews}, then in {folder} run:
  {program} status   to see what needs you
  {program} serve    to preview
  {program} publish  to make an edition and write public/

Raw records hold confidential remarks on real people. The site leaves those out, but the
records themselves do not: keep their repository private."""


def _own_wheel() -> tuple[str, bytes]:
    """Packs the running program as a wheel, and returns the wheel's name and bytes.

    The site's workflow installs this copy, since no other is sure to exist.
    """
    installed = distribution("review-digest")
    name = f"review_digest-{installed.version}"
    sources = [s for s in files.walk(str(_STARTER.parents[1])) if not s.name.startswith("_theme/")]
    sources += (source._replace(name=f"_theme/{source.name}") for source in builtin_theme())
    members = {f"site_builder/{s.name}": Path(s.path).read_bytes() for s in sorted(sources)}
    for file in ("METADATA", "WHEEL", "entry_points.txt"):
        members[f"{name}.dist-info/{file}"] = (installed.read_text(file) or "").encode()
    record_lines = [
        f"{path},sha256={urlsafe_b64encode(sha256(data).digest()).decode().rstrip('=')},{len(data)}"
        for path, data in members.items()
    ]
    record_path = f"{name}.dist-info/RECORD"
    members[record_path] = "\n".join([*record_lines, f"{record_path},,\n"]).encode()
    wheel = io.BytesIO()
    with zipfile.ZipFile(wheel, "w") as archive:
        for path, data in members.items():
            archive.writestr(zipfile.ZipInfo(path), data, zipfile.ZIP_DEFLATED)
    return f"{name}-py3-none-any.whl", wheel.getvalue()


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("folder", metavar="DIR", type=arguments.folder)


def run(args: argparse.Namespace) -> int:
    root = Path(args.folder)
    new_files = {path: (_STARTER / name).read_bytes() for path, name in _COPIES.items()}
    site_id = str(uuid.uuid4()).encode()
    new_files["content/site.toml"] = new_files["content/site.toml"].replace(b"{id}", site_id)
    # A page of the user's under another spelling of that name would lose its address to the draft.
    pages = (root / _POLICY).parent.glob("*")
    if any(urls.slug(page.stem) == "policy" and page.name != "policy.md" for page in pages):
        del new_files[_POLICY]
    new_files |= {f"content/{subfolder}/.gitkeep": b"" for subfolder in _FOLDERS}
    name, wheel = _own_wheel()
    # The workflow installs the one wheel that is there, so a second would break it.
    existing_wheel = next(root.glob("vendor/review_digest-*.whl"), None)
    new_files[f"vendor/{existing_wheel.name if existing_wheel else name}"] = wheel
    for path, data in new_files.items():
        target = root / path
        target.parent.mkdir(parents=True, exist_ok=True)
        try:
            with target.open("xb") as file:
                file.write(data)
            print(f"wrote {target if data else target.parent}")
        except FileExistsError:
            print(f"kept  {target if data else target.parent}")
    executable, *program_arguments = invocation.program()
    if os.sep in executable:  # the user will run it from another folder
        executable = os.path.abspath(executable)
    program = shlex.join([executable, *program_arguments])
    print(_NEXT_STEPS.format(reviews=root / "content" / "reviews", folder=root, program=program))
    return 0
