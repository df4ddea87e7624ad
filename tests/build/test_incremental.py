import json
import os
import random
import re
import shutil

import pytest

from tests.helpers import record, snapshot

WORDS = ["moss", "wall", "rain", "street", "spore"]


def random_record(rng, number):
    return record(
        number,
        arxiv_id=f"2501.{number % 9:05}",
        verdict=rng.choice(["ACCEPT", "REJECT", "ODD"]),
        created_at=rng.choice([None, "2026-08-03", "2026-08-12", "2026-08-13"]),
        lead=rng.choice(["Plain.", r"$\broken$", "The data were fabricated."]),
        pith_extraction__keywords=rng.sample(WORDS, 2),
    )


def edit_something(site, rng):
    number = rng.randrange(1, 14)
    path = site.content / "reviews" / f"{number}.json"
    paper = f"2501.{number % 9:05}"
    built = sorted(p for p in site.out.rglob("*") if p.is_file() and not p.name.startswith("."))
    cached = sorted(p for p in (site.root / ".review-digest-cache").rglob("*") if p.is_file())
    match rng.randrange(14):
        case 0 | 1:
            site.write(f"reviews/{number}.json", json.dumps(random_record(rng, number)))
        case 2:
            path.unlink(missing_ok=True)
        case 3 if path.exists():  # swapped for an older file of the same size
            before = path.stat()
            path.write_text(path.read_text().replace("Claim", "Thesi").replace("moss", "fern"))
            os.utime(path, ns=(before.st_atime_ns, before.st_mtime_ns))
        case 4:
            site.lines(
                "reviews/more.jsonl", [random_record(rng, n) for n in range(20, 20 + number)]
            )
        case 5:
            site.note(rng.choice(["reply", "hold", "withdrawal"]), paper=paper)
        case 6:
            fields = rng.sample(["lead", "falsifier", "desk_editor"], 2)
            rule = {rng.choice(["redact", "allow"]): fields}
            site.note("note", name="rule", paper="2501.00000", review=record(0)["id"], **rule)
        case 7:
            shutil.rmtree(site.content / "notes", ignore_errors=True)
        case 8:
            line = {"id": paper, "title": rng.choice(WORDS), "categories": rng.choice(WORDS)}
            site.lines("papers.jsonl", [line])
        case 9:
            site.settings(
                page_size=rng.choice([2, 3]),
                charges=rng.choice(["warn", "withhold"]),
                search=rng.choice(["full", "summaries", "off"]),
            )
        case 10:
            site.write("theme/templates/row.html", f"<li>{number} {{{{ entry.title }}}}</li>")
            site.write("theme/static/custom.css", f"/* {number} */")
        case 11:
            site.markdown("issues/2026-W33.md", rng.choice(WORDS), picks=[paper])
        case 12 if built:
            rng.choice(built).unlink()
            rng.choice(built).write_text("spoiled")
        case 13 if cached:
            victim = rng.choice(cached)
            victim.write_bytes(victim.read_bytes()[::-1])


@pytest.mark.parametrize("seed", range(4))
def test_after_any_edits_a_build_equals_a_clean_one(site, seed):
    rng = random.Random(seed)
    site.add(random_record(rng, 0))
    for _ in range(20):
        for _ in range(rng.randint(1, 3)):
            edit_something(site, rng)
        incremental = site.build_for_host()
        clean = site.build_for_host("-o", "clean", "--clean")
        assert site.files() == snapshot(site.root / "clean")
        about_last_build = re.compile(
            r".*(put its note back|restore the note|withheld in the last build).*\n"
        )
        assert about_last_build.sub("", incremental.err) == about_last_build.sub("", clean.err)
        shutil.rmtree(site.root / "clean")


def times(site):
    return {path: path.stat().st_mtime_ns for path in site.out.rglob("*") if path.is_file()}


def test_nothing_is_rewritten_when_nothing_changed(site):
    first = site.add(record()).build_for_host()
    before = times(site)
    for args in ((), ("--clean",)):
        again = site.build_for_host(*args)
        assert " 0 files written" in again.out
        assert again.err == first.err
    assert times(site) == before


def test_a_new_review_rewrites_no_other_review_and_no_older_list(site):
    site.settings(page_size=3).add(*map(record, range(1, 14))).build_for_host()
    before = times(site)
    site.add(record(14)).build_for_host()
    after = times(site)
    changed = [path.as_posix() for path in before if after.get(path) != before[path]]
    assert {(site.out / name).as_posix() for name in ("index.html", "papers/index.html")} <= {
        *changed
    }
    assert not [path for path in changed if re.search(r"/page/|/papers/2501", path)]
