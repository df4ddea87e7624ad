"""Every command changes the content folder through one writer, and loses nothing that is there."""

import json
import random
import subprocess
import sys
import time

import pytest

from tests.arxiv_server import stand_in
from tests.conftest import serving
from tests.helpers import record, snapshot
from tests.importers.foreign_files import imports, scientist_table

START = record()["id"][:8]
MINOR = "referee_report.minor_comments"
MODEL = ("--model", "model-1")
# Dies just before a file moves into place or just after, which a timed kill would seldom hit.
DIE_AT_RENAME = """
import os, sys
from site_builder.cli import main
replace, is_before = os.replace, sys.argv[1] == "before"
def die(source, target):
    is_content = f"{os.sep}content{os.sep}" in target
    if not (is_content and is_before):
        replace(source, target)
    if is_content:
        os.kill(os.getpid(), 9)
os.replace = die
main(sys.argv[2:])
"""


def with_minors(*texts):
    return record(referee_report__minor_comments=[{"comment": text} for text in texts])


def decide(site, *flags, status=0):
    result = site.run("decide", START, *flags)
    assert result.status == status, result.err
    return result


def the_note(site):
    [note] = (site.content / "notes").iterdir()
    return note


@pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX signals")
def test_of_writers_at_once_each_that_succeeds_has_its_change_in_the_folder(site, is_long):
    rng, rounds = random.Random(17), 20 if is_long else 2
    site.add(with_minors(*(f"zzminor{n}x" for n in range(4 * rounds))))
    gone, present, statuses = [], [], set()
    with serving(stand_in()) as origin:
        for turn in range(rounds):
            site.add(record(100 + turn))
            week = f"2025-W{turn + 10}"
            commands = [
                (
                    ("papers", "fetch", "--api-url", origin),
                    present,
                    f"Title of 2501.{100 + turn:05}",
                ),
                (("issue", "new", week), present, f"{week} has"),
            ]
            for n in range(4 * turn, 4 * turn + 4):
                commands.append(
                    (("decide", START, "--redact", f"{MINOR}[{n}]"), gone, f"zzminor{n}x")
                )
            for name in (f"a{turn}x", f"b{turn}x", f"c{turn}x"):
                (site.root / name).write_text(scientist_table(*(f"{name}{n}" for n in range(5))))
                commands.append((("import", "ai-scientist", name, *MODEL), present, f"/{name}4"))
            rng.shuffle(commands)
            dying = [[sys.executable, "-c", DIE_AT_RENAME, when] for when in ("before", "after")]
            quiet = {"cwd": site.root, "stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
            running = [
                subprocess.Popen([*start, *args], **quiet)
                for start, (args, _, _) in zip(dying, commands, strict=False)
            ]
            running += [site.start(*args) for args, _, _ in commands[2:]]
            time.sleep(rng.uniform(0.5, 2))
            rng.choice(running[2:]).kill()
            for process, (_, expected, words) in zip(running, commands, strict=True):
                process.communicate(timeout=120)
                statuses.add(process.returncode)
                expected += [words] if process.returncode == 0 else []
    assert statuses == {0, -9}
    assert len(gone) >= rounds and len(present) >= rounds
    site.build()
    assert [words for words in gone if site.files_with(words)] == []
    files = snapshot(site.content).items()
    folder = b"".join(data for name, data in files if data and not name.endswith(".tmp"))
    assert [words for words in present if words.encode() not in folder] == []


def test_a_folder_that_cannot_be_locked_gets_a_lock_file(site, no_folder_locks):
    decide(site.add(record()), "--redact", "lead")
    assert (site.content / ".review-digest-lock").exists()
    assert ".review-digest-lock" not in site.build().err


@pytest.mark.parametrize(
    "slip", ['date = "1 Sept"', "date = 1 Sept", 'date = 2026-09-01\nredcat = ["x"]']
)
def test_decide_refuses_a_note_that_it_cannot_read(site, slip):
    decide(site.add(record(lead="zzlead")), "--redact", "lead")
    note = the_note(site)
    lines = [slip if own.startswith("date") else own for own in note.read_text().splitlines()]
    note.write_text("\n".join(lines))
    before = snapshot(site.content)
    refusal = decide(site, "--redact", "falsifier", status=1).err
    assert f"{note.name}: this note cannot be read" in refusal
    assert snapshot(site.content) == before


@pytest.mark.parametrize(
    "listed",
    [
        '[\n  # zzabove\n  "lead" # zzbeside\n  # zzbelow\n] # zzafter',
        '["lead", # zzabove zzbeside\n] # zzbelow zzafter',
        '"lead" # zzabove zzbeside zzbelow zzafter',
    ],
)
def test_decide_keeps_the_editors_comments(site, listed):
    decide(site.add(record(lead="zzlead", falsifier="zzfalsifier")), "--redact", "lead")
    note = the_note(site)
    note.write_text(note.read_text().replace('["lead"]', listed))
    for flags, shown in ((("--redact", "falsifier"), False), (("--allow", "lead"), True)):
        decide(site, *flags)
        site.build()
        assert (bool(site.files_with("zzlead")), site.files_with("zzfalsifier")) == (shown, [])
        assert all(f"zz{at}" in note.read_text() for at in ("above", "beside", "below", "after"))


def test_an_import_keeps_what_was_typed_between_the_lines(site):
    imports(site, "ai-scientist", scientist_table("p1", "p2"), *MODEL)
    path = site.content / "reviews/imported.jsonl"
    first, second = path.read_text().splitlines()
    typed = f"// mine\n// {first}\n{first} // beside\n\n{second}\n// the end"
    path.write_text(typed)
    papers = site.write("papers.jsonl", '// above\n[{"id": "a/b",\n "title": "T"}] // below')
    imports(site, "ai-scientist", scientist_table("p3"), *MODEL, "--title", "Third")
    assert path.read_text().startswith(typed + "\n")
    assert papers.read_text().startswith('// above\n{"id": "a/b",  "title": "T"}\n// below\n')
    imports(site, "ai-scientist", scientist_table("p1"), *MODEL, "--date", "2026-08-12")
    lines = path.read_text().splitlines()
    assert lines[:2] + lines[3:6] == ["// mine", f"// {first}", "", second, "// the end"]
    assert "created_at" in json.loads(lines[2].removesuffix("// beside"))
    assert site.build().out.startswith("3 reviews")


@pytest.mark.parametrize(
    ("redacted", "cause"),
    [("desk_editor", "this note redacts desk_editor"), ("lead", "in another field or review")],
)
def test_an_allow_that_would_show_nothing_is_refused(site, redacted, cause):
    part = "The zzheadline is long enough to be quoted."
    site.add(record(lead=f"{part} And more.", desk_editor__headline=part))
    decide(site, "--redact", redacted)
    before = snapshot(site.content)
    assert cause in decide(site, "--allow", "desk_editor.headline", status=1).err
    assert snapshot(site.content) == before


def test_decide_says_only_what_happened(site):
    flags = ("--redact", "desk_editor.letter", "--reason", "zzreason")
    assert "Readers will see" in decide(site.add(record(), record(2)), *flags).out
    note = the_note(site)
    note.write_text(note.read_text().replace("date = 2", "date = 1"))
    before = snapshot(site.content)
    assert "Nothing to add" in decide(site, *flags).out
    assert snapshot(site.content) == before
    assert "in part: desk_editor.letter" in decide(site, "--allow", "desk_editor").out
    site.note("hold")
    assert "Readers will" not in decide(site, "--redact", "lead", "--reason", "More.").out


@pytest.mark.parametrize("ending", ["", "<!-- zzprivate", "<!-- zzprivate <!-- twice"])
def test_each_reason_is_shown_with_its_passage_wherever_that_moves(site, ending):
    site.add(with_minors("zzone", "zztwo"))
    decide(site, "--redact", "desk_editor.letter", "--reason", "We could not verify it at all.")
    note = the_note(site)
    note.write_text(note.read_text() + ending)
    decide(site, "--redact", f"{MINOR}[0]", "--reason", "not verify")
    site.add(with_minors("zztwo", "zzthree", "zzone"))
    decide(site, "--redact", f"{MINOR}[2]", "--reason", "Nor now.")
    site.build_for_host()
    assert (
        "About the model’s letter\nWe could not verify it at all.\n"
        "About minor comment 3\nnot verify\nAbout minor comment 3\nNor now."
    ) in site.page().text
    assert f"../../papers/2501.00001/#minor-3-{START}" in site.page().links
    assert site.files_with("zzprivate") == site.files_with("zzone") == []


@pytest.mark.parametrize(
    ("ending", "reason"), [("", "<!-- all of it -->"), ("", "Half <!-- of it"), ("\n```\n", "Any.")]
)
def test_a_reason_that_readers_would_not_see_is_refused(site, ending, reason):
    decide(site.add(record()), "--redact", "lead")
    the_note(site).write_text(the_note(site).read_text() + ending)
    before = snapshot(site.content)
    assert "reason" in decide(site, "--redact", "falsifier", "--reason", reason, status=1).err
    assert snapshot(site.content) == before
