"""A guard is obeyed, or the build stops."""

import json
import random
import shutil

import pytest

from tests.helpers import Site, record, toml

SECRET = "The zzguarded passage is long enough to be quoted."
START = record()["id"][:8]
GUARDS = {
    "hold": {"kind": "hold"},
    "withdrawal": {"kind": "withdrawal"},
    "one review": {"kind": "hold", "scope": "review", "review": START},
    "redaction": {"kind": "correction", "review": START, "redact": ["lead"]},
}


def guard(name="hold", **changes):
    front = {"paper": "2501.00001", "date": "2026-09-01"} | GUARDS[name] | changes
    return f"+++\n{toml(front)}+++\nA reason.\n"


@pytest.fixture
def site(site):
    return site.add(record(lead=SECRET), record(2))


def test_a_name_that_starts_with_a_hash_is_no_backup(site):
    site.write("notes/#12-hold.md", guard())
    site.write("reviews/#1.json", json.dumps(record(3)))
    site.write("notes/#hold.md#", "an editor's own backup")
    site.build()
    assert site.files_with("zzguarded") == []
    assert "Claim number 3" in site.page("papers/2501.00003/").text


PLACES = [
    *("h.md", "note/h.md", "_notes/h.md", "holds/h.md", "reviews/notes/h.md", "reviews/h.txt"),
    *("pages/h.md", "issues/h.md", "notes/.h.md", ".notes/h.md", "notes/h.png", "../notes/h.md"),
    *("theme/h.md", "old/2026/h", "h.toml", "reviews/h.json"),
]


@pytest.mark.parametrize("place", PLACES)
def test_a_guard_in_the_wrong_place_stops_the_build(site, place):
    site.write(place, guard())
    result = site.build("--keep-going", status=1)
    assert f"{place.removeprefix('../')}: this is a note, but it is not read here" in result.err
    assert not site.out.exists()


def test_a_page_may_show_how_to_write_a_note(site):
    site.write("pages/how.md", f"# How\n\n```toml\n{guard()}draft = true\n```\n")
    site.write("README.md", f"Ours.\n\n```\n{guard()}```\n")
    site.build()
    assert "hold" in site.page("how/").text


def test_a_stray_reply_is_named(site):
    site.write("replies/a.md", guard(kind="reply"))
    assert "replies/a.md: warning: this is a note" in site.build().err


@pytest.mark.parametrize("name", ["notes/h.md", "site.toml"])
def test_a_part_of_a_guarded_folder_is_not_built_alone(site, name):
    site.write(name, guard() if name.endswith(".md") else 'charges = "withhold"')
    assert "name that folder" in site.build("content/reviews", status=1).err


def test_records_beside_no_guard_still_build_alone(site):
    site.write("notes/.gitkeep", "")
    assert "2 reviews" in site.build("content/reviews").out


@pytest.mark.parametrize("name", ["site.toml.txt", "config.toml", "reviews/site.toml", "site.yml"])
def test_settings_that_are_not_read_stop_the_build(site, name):
    site.write(name, 'charges = "withhold"\n')
    assert f"{name}: these are settings" in site.build("--keep-going", status=1).err


@pytest.mark.parametrize(
    "rest",
    [guard("redaction"), 'redact = ["lead"]\n', f"```\n{guard()}```", "---\nredact: [lead]\n---"],
)
def test_front_matter_in_the_body_of_a_note_stops_the_build(site, rest):
    site.write("notes/a.md", guard(kind="reply", paper="2501.00002") + rest)
    assert "would be printed" in site.build("--keep-going", status=1).err


@pytest.mark.parametrize(
    "typed",
    [
        "arxiv/2501.00001",
        "arXiv 2501.00001",
        "abs/2501.00001v2",
        "2501.00001.",
        "/papers/2501.00001/",
    ],
)
def test_a_hold_takes_a_plain_misspelling(site, typed):
    site.write("notes/h.md", guard(paper=typed))
    assert "notes/h.md" not in site.build().err
    assert site.files_with("zzguarded") == []


@pytest.mark.parametrize("name", GUARDS)
def test_a_guard_ignores_letter_case(site, name):
    site.add(record(arxiv_id="lab/Moss", lead=SECRET))
    site.write("notes/h.md", guard(name, paper="Lab/moss"))
    site.build()
    assert site.files_with("zzguarded") == []


def test_a_hold_that_misses_says_so_and_names_the_near_match(site):
    site.add(record(3, arxiv_id="2501.16992"), record(4, arxiv_id="2501.16928"))
    site.write("notes/h.md", guard(paper="2501.16929"))
    message = site.build().err
    assert "nothing is being held" in message
    assert 'did you mean "2501.16992"?' in message


@pytest.mark.parametrize("name", GUARDS)
@pytest.mark.parametrize("flags", [(), ("--clean",)])
def test_what_returns_with_a_lost_note_is_warned_of(site, name, flags):
    site.write("notes/h.md", guard(name))
    site.build()
    shutil.rmtree(site.content / "notes")
    words = "its lead was redacted" if name == "redaction" else "is published again"
    message = site.build(*flags).err
    assert words in message
    assert "zzguarded" not in message
    assert words not in site.add(record(3)).build().err


def test_a_charge_is_withheld_unless_the_editor_has_typed_warn(site):
    site.add(record(lead="The zzcharge authors fabricated the results.")).build()
    assert site.files_with("zzcharge") == []
    assert "charges were withheld in the last build" in site.settings(charges="warn").build().err
    assert site.files_with("zzcharge")


DRAFTS = [
    "---\n# a comment\ndraft: true\n---\n",
    "\n---\n\ntitle: A\ndraft: true\n---\n",
    'title = "A"\ndraft = true\n+++\n',
    "# a comment\n+++\ndraft = true\n+++\n",
    '+++\ntitle = "A"\n+++\ndraft = true\n',
    '{\n"draft": true\n}\n',
]


@pytest.mark.parametrize("front", DRAFTS)
@pytest.mark.parametrize("name", ["pages/a.md", "issues/2026-W33.md"])
def test_front_matter_is_never_printed(site, name, front):
    site.write(name, front + "zzdraft")
    assert "front matter" in site.build("--keep-going", status=3).err
    assert site.files_with("zzdraft") == []


def many_then_few(site, kept=3, **settings):
    site.settings(search="off", **settings)
    records = [{"arxiv_id": f"2502.{n:05}", "verdict": "ACCEPT", "lead": "A."} for n in range(30)]
    site.lines("reviews/all.jsonl", records)
    site.build()
    site.lines("reviews/all.jsonl", records[:kept])


def test_a_vanishing_site_is_only_warned_of_if_the_editor_has_typed_warn(site):
    many_then_few(site, shrink="warn")
    assert "warning: 27 of the 32 published papers vanish" in site.build().err


def test_a_vanishing_site_stops_unless_it_is_allowed(site):
    many_then_few(site)
    before = site.files()
    assert "--allow-shrink" in site.build("--keep-going", status=1).err
    shutil.rmtree(site.root / ".review-digest-cache")
    assert "27 of the 32" in site.build(status=1).err
    assert site.files() == before
    assert "vanish" not in site.build("--allow-shrink").err
    assert not (site.out / "papers/2502.00029").exists()


def test_holds_and_a_loss_of_fewer_than_twenty_do_not_count(site):
    many_then_few(site, kept=11, shrink="stop")
    for number in range(10):
        site.write(f"notes/{number}.md", guard(paper=f"2502.{number:05}"))
    assert "vanish" not in site.build().err


def test_init_sets_the_guards_and_an_id_of_its_own(site):
    texts = []
    for name in ("a", "b"):
        site.run("init", name)
        texts.append((site.root / name / "content/site.toml").read_text())
    assert '\nshrink = "stop"\n' in texts[0]
    assert texts[0] != texts[1]


def mistyped(word, rng):
    at = rng.randrange(len(word) - 1)
    slips = [
        word[:at] + word[at + 1] + word[at] + word[at + 2 :],
        word[:at] + word[at + 1 :],
        word.upper(),
        word + "s",
    ]
    return rng.choice(slips)


def spoiled(rng):
    """A guard's place and text, with one slip, and whether the slip is in the paper's id."""
    name = rng.choice(list(GUARDS))
    front = {"paper": "2501.00001", "date": "2026-09-01"} | GUARDS[name]
    key = rng.choice([key for key in front if key != "date"])
    match rng.randrange(5):
        case 0:
            return rng.choice(PLACES), guard(name), False
        case 1:
            file = rng.choice(["#1.md", "h.MD", "h.txt", "h", "h.md.txt", "a/b/h.md", "h.markdown"])
            return (
                f"{rng.choice(['notes', 'Notes', mistyped('notes', rng)])}/{file}",
                guard(name),
                False,
            )
        case 2:
            front[mistyped(key, rng)] = front.pop(key)
        case 3:
            value = front[key]
            front[key] = [mistyped(value[0], rng)] if key == "redact" else mistyped(value, rng)
        case _:
            old, new = rng.choice(
                [("+++", "---"), (" = ", ": "), ("+++", "++"), ('"', "“"), ("+++\n", "")]
            )
            return "notes/h.md", guard(name).replace(old, new, rng.choice([1, 99])), False
    return "notes/h.md", f"+++\n{toml(front)}+++\nA reason.\n", front.get("paper") != "2501.00001"


def test_no_slip_in_a_guard_publishes_its_text_in_silence(tmp_path, is_long):
    rng = random.Random(14)
    outcomes = set()
    for number in range(150 if is_long else 40):
        site = Site(tmp_path / str(number)).add(record(lead=SECRET), record(2))
        place, text, names_no_paper = spoiled(rng)
        site.write(place, text)
        result = site.run("build", "--keep-going")
        if result.status == 1:
            outcomes.add("stopped")
        elif site.files_with("zzguarded"):
            assert names_no_paper and "nothing is being held" in result.err, (place, text)
            outcomes.add("warned")
        else:
            outcomes.add("obeyed")
    assert outcomes == {"stopped", "warned", "obeyed"}
