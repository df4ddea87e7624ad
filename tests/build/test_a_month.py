"""A month of an editor's mornings, seeded."""

import random
import re
import shutil
from datetime import date, timedelta
from urllib.parse import urljoin

import pytest

from tests.helpers import Page, broken_links, record, snapshot

MAJOR = "referee_report.major_comments"
# An id that Share gives a comment: its number, its review's tag and a digest of its words.
SHARED = re.compile(r'class="words" id="major-\d+([^"]+)"')


def sentence(word):
    """Unlike any other sentence."""
    return f"The {word} " + " ".join(f"{word[2:]}{letter}" for letter in "abcdefg") + "."


class Month:
    def __init__(self, site, seed):
        self.site, self.rng = site, random.Random(seed)
        self.records, self.reordered, self.withdrawn, self.redacted = {}, set(), set(), set()
        self.replies, self.addresses, self.links = {}, {}, {}
        self.answers = {}  # by the word of a note on a comment: its review, the comment, its keys
        self.picks = {}  # by week and paper, the review
        self.seen = set()  # the cases that have come up
        self.day = date(2026, 8, 1)

    def paper_of(self, number):
        return self.records[number]["arxiv_id"]

    def comments(self, number):
        return self.records[number]["referee_report"]["major_comments"]

    def live(self):
        return [number for number in self.records if number not in self.withdrawn]

    def arrive(self, paper=None):
        number, paper = len(self.records) + 1, paper or f"2501.{self.rng.randint(1, 5):05}"
        texts = [sentence(f"zz{number}x{at}x") for at in range(2)]
        earlier = [n for n in self.records if self.paper_of(n) == paper]
        if earlier:  # the model repeats itself
            old = self.rng.choice(self.comments(self.rng.choice(earlier)))["comment"]
            near = f"{old.rpartition(' ')[0]} changed."
            texts.append(self.rng.choice([old.upper(), near]))
        changes = {
            "id": self.rng.choice([record(number)["id"], f"review-{number:03}", str(number)]),
            "arxiv_id": paper,
            "created_at": f"{self.day}T{number // 60:02}:{number % 60:02}Z",
            "lead": f"zzlead{number}x",
            "referee_report__major_comments": [{"comment": text} for text in texts],
        }
        self.records[number] = record(number, own_words=True, **changes)

    def export(self):
        records = list(self.records.values())
        self.rng.shuffle(records)
        self.site.lines("reviews/all.jsonl", records)

    def reorder(self, number):
        if any(own == number and "quote" not in keys for own, _, keys in self.answers.values()):
            return  # a number alone cannot follow its comment, as the manual says
        self.rng.shuffle(self.comments(number))
        self.reordered.add(number)

    def redact(self, number):
        at = self.rng.randrange(len(self.comments(number)))
        result = self.site.run("decide", self.records[number]["id"], "--redact", f"{MAJOR}[{at}]")
        assert result.status == 0, result.err
        self.redacted.add(self.comments(number)[at]["comment"].split()[1].lower())

    def reply(self, number):
        paper, word = self.paper_of(number), f"zzreply{len(self.replies)}x"
        self.site.note("reply", word, name=word, paper=paper, date=str(self.day - timedelta(1)))
        dated = [n for n, r in self.records.items() if r["created_at"] < str(self.day)]
        self.replies[word] = (
            paper,
            max((n for n in dated if self.paper_of(n) == paper), default=None),
        )

    def answer(self, number, pinned=True):
        """A reply that quotes its comment. Unless it is pinned, it has only a number and a day."""
        at, word = self.rng.randrange(len(self.comments(number))), f"zzanswer{len(self.answers)}x"
        text = self.comments(number)[at]["comment"]
        keys = {"comment": f"major-{at + 1}", "paper": self.paper_of(number), "date": str(self.day)}
        keys |= {"review": self.records[number]["id"], "quote": text} if pinned else {}
        self.site.note("correction", f"> {text}\n\n{word}", word, **keys)
        self.answers[word] = number, text, keys

    def answer_and_review_again(self, _):
        newest = len(self.records)
        self.answer(newest, pinned=False)
        self.arrive(self.paper_of(newest))
        self.seen.add("same day")

    def pick(self, number):
        week = f"2026-W{self.day.isocalendar().week}"
        own = self.picks.setdefault(week, {})
        own[self.paper_of(number)] = number
        tables = (
            f'[[picks]]\npaper = "{paper}"\nreview = "{self.records[n]["id"]}"\n'
            f'why = "zzwhy{n}x: {self.comments(n)[0]["comment"]}"\n'
            for paper, n in own.items()
        )
        self.site.write(f"issues/{week}.md", f"+++\n{''.join(tables)}+++\n")

    def withdraw_a_pick(self, number):
        self.pick(number)
        self.withdraw(number)
        self.arrive(self.paper_of(number))

    def withdraw(self, number):
        front = {"paper": self.paper_of(number), "review": self.records[number]["id"]}
        self.site.note("withdrawal", "zztombstone", f"w{number}", scope="review", **front)
        self.withdrawn.add(number)

    def play_a_day(self):
        self.day += timedelta(1)
        self.arrive()
        self.export()
        actions = [self.reorder, self.redact, self.reply, self.answer, self.pick]
        actions += [self.withdraw, self.withdraw_a_pick, self.answer_and_review_again]
        for action in self.rng.choices(actions, [3, 3, 2, 4, 2, 1, 1, 1], k=3):
            if len(live := self.live()) > 1:
                action(self.rng.choice(live))
                self.export()

    def check(self):
        files = self.site.files()
        everything = b"".join(filter(None, files.values())).lower()
        gone = [*self.redacted, *(f"zzlead{number}x" for number in self.withdrawn)]
        assert [word for word in gone if word.encode() in everything] == []
        pages = {n: d.decode() for n, d in files.items() if re.match(r"papers/25.*\.html", n)}
        own = {n: [name for name in pages if f"zzlead{n}x" in pages[name]] for n in self.live()}
        self.check_replies(pages, own, everything)
        self.check_addresses(pages, own)
        self.check_answers(pages, own)
        self.check_picks(everything)
        if b"[passage not shown" in everything:
            self.seen.add("near copy")

    def check_answers(self, pages, own):
        for number, names in own.items():
            items = pages[names[0]].split('<li id="major-')[1:]
            for item, comment in zip(items, self.comments(number), strict=True):
                beneath = set(re.findall(r"zzanswer\d+x", item.split("</li>")[0]))
                for word, (meant, text, keys) in self.answers.items():
                    is_its = comment["comment"].lower() == text.lower() and number >= meant
                    assert is_its or word not in beneath, word
                    if is_its and "quote" in keys and meant in own:
                        assert word in beneath
                        self.seen.add("carried" if number > meant else "answered")
                        if text.split()[1].lower() in self.redacted:
                            self.seen.add("quotes redacted text")

    def check_picks(self, everything):
        for week, picks in self.picks.items():
            page = self.site.read(f"issues/{week.lower()}/index.html")
            shown = re.findall(r'(?s)<li class="pick">.*?Claim number (\d+).*?zzwhy(\d+)x', page)
            assert shown == [(str(n), str(n)) for n in picks.values() if n not in self.withdrawn]
            for number in self.withdrawn.intersection(picks.values()):
                assert f"zzwhy{number}x".encode() not in everything
                self.seen.add("withdrawn pick")

    def check_replies(self, pages, own, everything):
        listed = Page(self.site.read("papers/index.html")).html.split('<li class="row">')[1:]
        for word, (paper, meant) in self.replies.items():
            if meant in self.withdrawn:
                assert word.encode() not in everything
            about = [n for n in own if self.paper_of(n) == paper and meant in (n, None)]
            assert all(word in pages[name] for n in about for name in own[n])
        for row in listed:
            number = int(re.search(r"Claim number (\d+)", row)[1])
            has_reply = {(self.paper_of(number), n) for n in (number, None)} & {
                *self.replies.values()
            }
            assert ("Author’s reply" in row) == bool(has_reply)

    def check_addresses(self, pages, own):
        for name, number in self.addresses.items():
            is_home = name.count("/") == 2
            assert is_home or f"zzlead{number}x" in pages[name] or "zztombstone" in pages[name]
            assert name in pages
        for (name, ending), (number, word) in self.links.items():
            if number in own and word not in self.redacted:
                assert word in self.followed(pages, name, ending).lower(), (name, ending)
        for number, names in own.items():
            assert names
            self.addresses |= dict.fromkeys(names, number)
            for name in names:
                for comment in pages[name].split('<li id="major-')[1:]:
                    word = re.search(r"zz\d+x\dx", comment.split("</li>")[0].lower())
                    if word:
                        self.links[name, SHARED.search(comment)[1]] = number, word[0]

    def followed(self, pages, name, ending):
        """The comment that a shared link leads to, as paper.js finds it."""
        found = re.search(rf'id="major-\d+{re.escape(ending)}"( href="([^#]*))?', pages[name])
        if found[2]:
            return self.followed(pages, urljoin(name, found[2]) + "index.html", ending)
        return pages[name][found.end() :].split("</li>")[0]


@pytest.mark.parametrize("seed", range(2))
def test_decisions_notes_and_addresses_last(site, seed, is_long):
    month = Month(site.settings(charges="withhold", shrink="stop"), seed)
    for day in range(1, 31):
        month.play_a_day()
        site.build_for_host()
        month.check()
        if day % 5 and not is_long:
            continue
        site.build_for_host("-o", "clean", "--clean")
        assert site.files() == snapshot(site.root / "clean")
        shutil.rmtree(site.root / "clean")
    assert month.redacted and month.withdrawn and month.replies and month.reordered
    cases = {
        "same day",
        "near copy",
        "answered",
        "carried",
        "quotes redacted text",
        "withdrawn pick",
    }
    assert month.seen == cases
    assert broken_links(site.out) == []
