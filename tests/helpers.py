"""A content folder to fill, the command to run on it, and ways to read what it wrote."""

import csv
import gzip
import io
import json
import os
import re
import shlex
import shutil
import subprocess
import sys
import uuid
from contextlib import chdir, redirect_stderr, redirect_stdout
from html.parser import HTMLParser
from pathlib import Path
from typing import NamedTuple
from urllib.parse import unquote, urljoin, urlsplit

import pytest

from site_builder.cli import main

PROJECT = Path(__file__).parent.parent
EXAMPLES = PROJECT / "content" / "examples"
COMMAND = [sys.executable, "-m", "site_builder"]
BASE = "https://digest.example/sub/"
# The first is Chromium without its window, and opens a page in a fraction of the time.
BROWSERS = ["chromium-headless-shell", "chromium", "chromium-browser", "google-chrome"]


def record(number=1, *, own_words=False, **changes):
    """A whole record. `desk_editor__letter="x"` changes a nested field.

    All records have the same sentences, except one that has its `own_words`.
    """
    text = (EXAMPLES / "reviews" / "moss-sensors.json").read_text(encoding="utf-8")
    result = json.loads(re.sub(r'(?=[.?][ "\\])', f" no{number}", text) if own_words else text)
    result |= {
        "id": str(uuid.uuid5(uuid.NAMESPACE_OID, str(number))),
        "arxiv_id": f"2501.{number:05}",
        "created_at": f"2026-08-12T{number // 3600:02}:{number // 60 % 60:02}:{number % 60:02}Z",
    }
    result["pith_extraction"]["feed_headline"] = f"Claim number {number}"
    for path, value in changes.items():
        *parents, name = path.split("__")
        target = result
        for parent in parents:
            target = target[parent]
        target[name] = value
    return result


def with_comments(number=1, *texts, **changes):
    comments = [{"comment": text} for text in texts]
    return record(number, referee_report__major_comments=comments, **changes)


def accepted(number, verdict="ACCEPT", group="maybe", cite=False, **changes):
    """A record that may be a highlight."""
    scores = {"desk_editor__reading_group": group, "desk_editor__would_cite": cite}
    agreed = {"verdict": verdict, "referee_report__recommendation": "minor_revision"}
    return record(number, **scores | agreed | changes)


def highlights(site, address):
    """The numbers of the records that the page highlights."""
    part = site.page(address).html.partition('id="highlights"')[2].partition("</section>")[0]
    return list(map(int, re.findall(r"Claim number (\d+)", part)))


def need(tool):
    """The tool's path. Without it a test skips, except in CI."""
    names = BROWSERS if tool == "chromium" else [tool]
    path = next(filter(None, map(shutil.which, names)), None)
    if path is None:
        (pytest.fail if os.environ.get("CI") else pytest.skip)(f"{tool} is not on PATH")
    return path


class Run(NamedTuple):
    status: int
    out: str
    err: str


def run(*args, cwd):
    out, err = io.TextIOWrapper(io.BytesIO(), "utf-8"), io.StringIO()
    with chdir(cwd), redirect_stdout(out), redirect_stderr(err):
        try:
            status = main([str(arg) for arg in args])
        except SystemExit as stop:
            status = stop.code
    out.flush()
    return Run(status, out.buffer.getvalue().decode(), err.getvalue())


def opened(path):
    """A file's bytes. A day's file is unpacked, so that a search for hidden text sees into it."""
    data = path.read_bytes()
    is_packed = path.match("data/days/*") and data.startswith(b"\x1f\x8b")
    return gzip.decompress(data) if is_packed else data


def snapshot(folder):
    """Each file's `opened` bytes, and None for each folder."""
    return {
        path.relative_to(folder).as_posix(): opened(path) if path.is_file() else None
        for path in folder.rglob("*")
    }


class Page(HTMLParser):
    """`text` is what a reader sees, outside maths."""

    def __init__(self, html):
        super().__init__()
        self.html, self.text, self.tags, self.ids, self.links = html, "", [], [], []
        self._unseen = 0
        self.feed(html)

    def handle_starttag(self, tag, attrs):
        attrs = dict(attrs)
        self.tags.append(tag)
        self.ids += [attrs["id"]] if "id" in attrs else []
        self.links += [attrs[name] for name in ("href", "src", "action") if name in attrs]
        self._unseen += tag in ("math", "script", "head")

    def handle_endtag(self, tag):
        self._unseen -= tag in ("math", "script", "head")

    def handle_data(self, data):
        if not self._unseen:
            self.text += data


def broken_links(folder, base=BASE):
    """Links within a site served at `base` that reach no file or no anchor."""
    pages = {p.relative_to(folder).as_posix(): p for p in folder.rglob("*.html")}
    pages = {name: Page(path.read_text(encoding="utf-8")) for name, path in pages.items()}
    broken = []
    for name, page in pages.items():
        broken += [(name, f"#{i} twice") for i in set(page.ids) if page.ids.count(i) > 1]
        for link in page.links:
            target = urlsplit(urljoin(base + name, link))
            if target.netloc != urlsplit(base).netloc or target.scheme == "mailto":
                continue
            file = unquote(target.path).removeprefix(urlsplit(base).path)
            if base.startswith("http") and file[-1:] in ("", "/"):
                file += "index.html"
            exists = not file.startswith("/") and (folder / file).is_file()
            if not exists or (target.fragment and target.fragment not in pages[file].ids):
                broken.append((name, link))
    return broken


class Site:
    def __init__(self, root):
        self.root, self.content, self.out = root, root / "content", root / "public"

    @property
    def cache_file(self):
        [path] = (self.root / ".review-digest-cache").glob("*/*.sqlite")
        return path

    def write(self, name, data):
        path = self.content / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(data if isinstance(data, bytes) else data.encode())
        return path

    def add(self, *records):
        for item in records:
            self.write(f"reviews/{item.get('id') or uuid.uuid4()}.json", json.dumps(item))
        return self

    def lines(self, name, items):
        return self.write(name, "".join(json.dumps(item) + "\n" for item in items))

    def settings(self, **values):
        self.write("site.toml", toml(values))
        return self

    def markdown(self, name, body="", **front):
        return self.write(name, f"+++\n{toml(front)}+++\n{body}")

    def note(self, kind, body="Words of a person.", name="note", **front):
        front = {"paper": "2501.00001", "kind": kind, "date": "2026-09-01"} | front
        return self.markdown(f"notes/{name}.md", body, **front)

    def rule(self, target, comment, finding, text="A reason of a person."):
        """Runs `note ruling`."""
        flags = ["--comment", comment, "--finding", finding, "--text", text]
        result = self.run("note", "ruling", target, *flags)
        assert result.status == 0, result.err
        return result

    def locate(self, pdfs, *args):
        """Runs `papers locate` on a folder, after adding these files to it by name."""
        (self.root / "pdfs").mkdir(exist_ok=True)
        for name, data in pdfs.items():
            (self.root / "pdfs" / f"{name}.pdf").write_bytes(data)
        result = self.run("papers", "locate", "--pdfs", "pdfs", *args)
        assert result.status == 0, result.err
        return result

    def places(self):
        """The lines of places.jsonl, by a name such as "2501.00001v1"."""
        path = self.content / "places.jsonl"
        lines = map(json.loads, path.read_bytes().splitlines() if path.exists() else ())
        return {f"{line['id']}v{line['version']}": line for line in lines}

    def place_links(self, address="papers/2501.00001/"):
        """The words and the page of each link into the PDF, down to the last major comment."""
        html = self.page(address).html.partition('class="rail"')[0]
        links = re.findall(r'#page=(\d+)"[^>]*>(.*?)</a>', html)
        return [(words, int(page)) for page, words in links]

    def use_examples(self):
        shutil.copytree(EXAMPLES, self.content, dirs_exist_ok=True)
        return self

    def install(self):
        return Installed(self.root)

    def run(self, *args):
        return run(*args, cwd=self.root)

    def start(self, *args, **options):
        pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
        return subprocess.Popen([*COMMAND, *args], cwd=self.root, **pipes | options)

    def build(self, *args, status=0):
        result = self.run("build", *args)
        assert result.status == status, result.err
        return result

    def build_for_host(self, *args):
        """Runs `build` with a base URL, so that it writes the feeds and the sitemap too."""
        return self.build("--base-url", BASE, *args)

    def edition(self, at, *args, status=0):
        """Runs `publish` at that time."""
        result = self.run("publish", "--base-url", BASE, "--at", at, *args)
        assert result.status == status, result.err
        return result

    @property
    def editions_file(self):
        return self.content / "editions.jsonl"

    def editions(self):
        return list(map(json.loads, self.editions_file.read_bytes().splitlines()))

    def status(self, *args):
        result = self.run("status", "--format", "json", *args)
        assert result.status == 0, result.err
        return json.loads(result.out)

    def needs(self, *args):
        """The kind and the paper's number of all that needs the editor."""
        needs = json.loads(self.run("status", "--format", "json", *args).out)["needs"]
        return [(need["kind"], need["paper"] and int(need["paper"][5:])) for need in needs]

    def numbers(self):
        """Of the records that `record` made, those whose papers have a page."""
        return sorted(int(path.name[5:]) for path in self.out.glob("papers/2501.*"))

    def forget(self):
        """As on a fresh machine."""
        shutil.rmtree(self.out)
        shutil.rmtree(self.root / ".review-digest-cache")

    def problems(self, kind=None):
        found = json.loads(self.run("check", "--format", "json").out)["problems"]
        return [problem for problem in found if kind in (None, problem["kind"])]

    def advice(self):
        """The arguments of the `decide` command that `check` prints last."""
        return shlex.split(self.problems("charge")[-1]["remedy"].split("`")[1])[1:]

    def read(self, path):
        return (self.out / path).read_text(encoding="utf-8")

    def table(self, path):
        return list(csv.DictReader(io.StringIO(self.read(path).lstrip("\ufeff"))))

    def page(self, address="papers/2501.00001/"):
        return Page(self.read(address + "index.html"))

    def files(self):
        return snapshot(self.out)

    def files_with(self, text):
        """Many tests expect no such file, which a folder that was never built would grant."""
        assert (self.out / "index.html").is_file(), "the site has not been built"
        wanted = text.lower().encode()
        return [name for name, data in self.files().items() if data and wanted in data.lower()]

    def day_rows(self, name="*"):
        """The rows of the days' files, by day."""
        paths = sorted(self.out.glob(f"data/days/{name}.jsonl.gz"))
        return [json.loads(line) for path in paths for line in opened(path).splitlines()]


class Installed(Site):
    """The same site, built by a copy of the program that a test may change."""

    def __init__(self, root):
        super().__init__(root)
        self.program = root / "program"
        for name in ("site_builder", "templates", "static"):
            shutil.copytree(PROJECT / name, self.program / name)

    def edit(self, name, old, new):
        path = self.program / name
        text = path.read_text(encoding="utf-8")
        assert text.count(old) == 1, f"{name} has {old!r} {text.count(old)} times"
        path.write_text(text.replace(old, new), encoding="utf-8")

    def run(self, *args):
        process = self.start(*args, env=os.environ | {"PYTHONPATH": str(self.program)})
        out, err = process.communicate()
        return Run(process.returncode, out, err)


def toml(values):
    def typed(value):
        is_table = isinstance(value, dict)
        return f"{{{', '.join(toml(value).splitlines())}}}" if is_table else json.dumps(value)

    return "".join(f"{key} = {typed(value)}\n" for key, value in values.items())
