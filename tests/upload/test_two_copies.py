"""A server and a laptop each have the site's folder, and publish to one destination."""

import os
import random
import re
import signal

import pytest

from tests.helpers import BASE, Site, record
from tests.upload.conftest import MARK, MONDAY, each_tool, git, publish_and_die

OTHERS = {"thesis.tex": b"Years", "CNAME": b"a.example", ".well-known/a": b"B", "blog/c": b"D"}
WORD = re.compile(rb"zz[a-z]+\d+zz")


class Copy:
    """Each text that it writes has a word of its own. A word that is taken back never returns."""

    def __init__(self, root, numbers):
        self.site, self._numbers = Site(root), numbers

    def _some_review(self, rng):
        """One with no note yet that takes it off the site, as far as this copy knows."""
        content = self.site.content
        known = sorted(int(path.stem) for path in content.glob("reviews/*.json"))
        free = [number for number in known[1:] if not list(content.glob(f"notes/{number}-*"))]
        return rng.choice(free) if free else None

    def add_review(self):
        number = next(self._numbers)
        review = record(number, lead=f"The zzlead{number}zz.", falsifier=f"A zztest{number}zz.")
        self.site.lines(f"reviews/{number}.json", [review])

    def edit(self, rng):
        site, number, target = self.site, next(self._numbers), self._some_review(rng)
        pages = sorted(site.content.glob("pages/*.md"))
        kind = rng.choice(["add", "add", "redact", "hold", "withdrawal", "reply", "page", "unpage"])
        if kind == "reply":
            site.note("reply", f"A zzreply{number}zz.", name=f"reply-{number}")
        elif kind == "unpage" and pages:
            rng.choice(pages).unlink()
        elif kind in ("page", "unpage"):
            site.markdown(f"pages/page-{number}.md", f"A zzpage{number}zz.", title="A page")
        elif kind == "add" or target is None:
            self.add_review()
        else:
            front = {"name": f"{target}-{number}", "paper": f"2501.{target:05}"}
            if kind == "redact":
                site.note("correction", redact=["lead"], review=record(target)["id"], **front)
            else:
                site.note(kind, **front)

    def commit(self):
        git("add", "--all", "content", ".gitattributes", cwd=self.site.root)
        git("commit", "--allow-empty", "--message", "Work", cwd=self.site.root)

    def pull(self, other):
        self.commit()
        other.commit()
        git("pull", "--no-rebase", "--no-edit", other.site.root, cwd=self.site.root)

    def editions(self):
        return set(self.site.editions_file.read_bytes().splitlines())


def words_in(files):
    return {word for data in files.values() for word in WORD.findall(data or b"")}


def is_taken_back(word, copy):
    """Whether the editor of this copy means it to be off the site."""
    kind, number = re.fullmatch(r"zz([a-z]+)(\d+)zz", word.decode()).groups()
    root = copy.site.root
    if kind == "page":
        deleted = git("log", "--format=", "--name-only", "--diff-filter=D", cwd=root).decode()
        return f"page-{number}.md" in deleted
    notes = [path.read_text() for path in root.glob(f"content/notes/{number}-*")]
    return kind != "reply" and any(kind == "lead" or "redact" not in note for note in notes)


def play(seed, rounds, root, host):
    rng, numbers = random.Random(seed), iter(range(1, 10_000))
    first, second = copies = [Copy(root / name, numbers) for name in ("server", "laptop")]
    first.site.root.mkdir()
    first.site.run("init", ".")
    first.site.settings(id="one", search="off")
    for _ in range(3):
        first.add_review()
    first.site.edition(MONDAY, "--to", host.to)
    host.put_all(OTHERS)
    git("init", cwd=first.site.root)
    first.commit()
    git("clone", first.site.root, second.site.root, cwd=root)
    first.add_review()
    assert publish_and_die(first.site, host, 0, 0, only="subprocess").returncode == 0
    tools = len((first.site.root / "steps").read_text().split())

    live = words_in(host.files())  # what finished uploads have put up
    ever, gone, outcomes = set(live), set(), []
    for _ in range(rounds):
        copy, other = rng.sample(copies, 2)
        if rng.random() < 0.6:
            copy.pull(other)
        for _ in range(rng.randrange(3)):
            copy.edit(rng)
            copy.commit()
        before, editions_before = host.files(), copy.editions()
        if rng.random() < 0.35:
            step, delay = rng.randint(tools // 2, tools), rng.random() * 0.05
            result = publish_and_die(copy.site, host, step, delay, only="subprocess")
            status, message = result.returncode, result.stderr.decode()
        else:
            status, _, message = copy.site.run(
                "publish", "--base-url", BASE, "--at", MONDAY, "--to", host.to
            )
        after = host.files()
        outcomes.append(status)
        now = words_in(after)
        assert not now & gone, "a text has come back"
        assert all(is_taken_back(word, copy) for word in live - now), "a text is lost"
        assert {name: after.get(name) for name in OTHERS} == OTHERS
        live, ever = live & now, ever | now
        if status == 0:
            assert after.keys() - {MARK, ".nojekyll"} == OTHERS.keys() | set(
                copy.site.read(".review-digest-files").splitlines()[1:]
            )
            assert now == words_in(copy.site.files())
            live, gone = now, ever - now
        elif status == 1:
            assert "git pull" in message and (after, copy.editions()) == (before, editions_before)
            assert not other.editions() <= copy.editions(), "a copy that lacks nothing is refused"
        else:
            assert status == -signal.SIGKILL, message
    first.pull(second)
    first.site.edition(MONDAY, "--to", host.to)
    assert words_in(host.files()) == words_in(first.site.files())
    return outcomes


@pytest.mark.skipif(os.name != "posix", reason="kills a process group")
@each_tool
def test_nothing_comes_back_and_nothing_is_lost(kind, host, tmp_path, is_long):
    outcomes = play(f"{kind} 1", 150 if is_long else 12, tmp_path, host)
    assert set(outcomes) == {0, 1, -signal.SIGKILL}
