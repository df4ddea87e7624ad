"""A seeded month of `publish`, with late records, holds, releases, waits and skipped days."""

import random
import re
import shutil
from collections import Counter
from datetime import date, timedelta

import feedparser

from tests.helpers import Site, broken_links, highlights, record, snapshot

WAITS = {"REJECT": 5, "CONDITIONAL": 1, "ACCEPT": 0}


class Month:
    """It works out for itself when each review must go out."""

    def __init__(self, site, seed):
        self.site, self.rng, self.day = site, random.Random(seed), date(2026, 9, 1)
        self.records, self.holds, self.seen, self.published = {}, {}, {}, {}
        self.polled = {}  # by an entry's id, its review's number
        self.days = {}  # by day, the highlights that its page had on that day
        self.cases, self.held_in_last_edition = Counter(), set()

    def arrive(self):
        number, days_late = len(self.records) + 1, self.rng.choice([0, 0, 0, 2, 9, 400])
        is_rereview = self.records and self.rng.random() < 0.3
        written = self.day - timedelta(days_late)
        changes = {
            "created_at": f"{written}T00:{number // 60:02}:{number % 60:02}Z",
            "verdict": self.rng.choice(list(WAITS)),
            "lead": f"zzlead{number}x",
            "referee_report__recommendation": "major_revision",
        }
        if is_rereview:
            changes["arxiv_id"] = self.rng.choice(list(self.records.values()))["arxiv_id"]
        self.records[number] = record(number, own_words=True, **changes)
        self.site.add(self.records[number])
        self.cases.update(late=days_late > 7, rereview=bool(is_rereview))
        if self.rng.random() < 0.2:
            self.hold(number)
        if self.rng.random() < 0.2:
            self.site.note("reply", f"zzreply{number}x", f"reply{number}", **self.naming(number))

    def naming(self, number):
        return {"paper": self.records[number]["arxiv_id"], "review": self.records[number]["id"]}

    def hold(self, number):
        self.holds[number] = self.site.note(
            "hold", "", f"h{number}", scope="review", **self.naming(number)
        )

    def play_a_day(self):
        self.day += timedelta(1)
        if self.holds and self.rng.random() < 0.4:
            number = self.rng.choice(sorted(self.holds))
            self.holds.pop(number).unlink()
            self.site.run("note", "release", record(number)["id"])
            if number in self.held_in_last_edition and number not in self.published:
                del self.seen[number]  # its wait begins again
            self.cases["restored" if number in self.published else "released from a hold"] += 1
        if self.published and self.rng.random() < 0.2:
            self.hold(self.rng.choice(sorted(self.published)))
        for _ in range(self.rng.randint(1, 3)):
            self.arrive()
        if self.rng.random() < 0.25:
            self.cases["skipped"] += 1
            self.site.build_for_host()
        else:
            self.publish()

    def publish(self):
        waiting = [n for n in self.records if n not in self.published and n not in self.holds]
        early = self.rng.sample(waiting, 1) if waiting and self.rng.random() < 0.4 else []
        self.site.edition(f"{self.day}T06:00Z", *(f"--release={record(n)['id']}" for n in early))
        self.held_in_last_edition = set(self.holds)
        self.seen = dict.fromkeys(self.records, self.day) | self.seen
        for number in waiting:
            is_due = (self.day - self.seen[number]).days >= WAITS[self.records[number]["verdict"]]
            if is_due or number in early:
                self.published[number] = self.day
            self.cases.update(early=number in early and not is_due, waited=not is_due)

    def check(self):
        files = self.site.files()
        everything = b"".join(filter(None, files.values())).decode(errors="replace")
        on_site = self.published.keys() - self.holds.keys()
        assert set(map(int, re.findall(r"zzlead(\d+)x", everything))) == on_site
        for number in self.records.keys() - on_site:
            traces = (record(number)["id"][:8], f"zzreply{number}x", f"Claim number {number}<")
            assert [trace for trace in traces if trace in everything] == []
        self.poll()
        for day in (path.name for path in self.site.out.glob("issues/2026-??-??")):
            self.check_day(day)

    def check_day(self, day):
        address = f"issues/{day}/"
        listed = re.split('id="fields"|Reviewed before', self.site.page(address).html, maxsplit=1)[
            1
        ]
        papers = re.findall(r'<li><a href="../../papers/([\d.]+)/', listed)
        on_site = (
            n for n in self.published if str(self.published[n]) == day and n not in self.holds
        )
        assert sorted(papers) == sorted(self.records[n]["arxiv_id"] for n in on_site)
        chosen = set(highlights(self.site, address))
        if day == str(self.day):
            self.days[day] = chosen
        assert chosen == self.days[day] - self.holds.keys()
        self.cases.update(highlight_left=chosen < self.days[day])

    def poll(self):
        """As a feed reader, which shows an entry once for each id."""
        feed = feedparser.parse(self.site.read("feed.xml"))
        assert not feed.bozo and len({entry.id for entry in feed.entries}) == len(feed.entries)
        for entry in feed.entries:
            number = int(entry.title.split()[2])
            assert entry.published == f"{self.published[number]}T06:00:00Z"
            assert self.polled.setdefault(entry.id, number) == number
        assert sorted(self.polled.values()) == sorted(self.published)

    def check_against_a_clean_build(self):
        """That build does not even have the unpublished records, so they left no trace at all."""
        other = Site(self.site.root / "elsewhere")
        shutil.copytree(self.site.content, other.content)
        for number in self.records.keys() - self.published.keys():
            (other.content / "reviews" / f"{record(number)['id']}.json").unlink()
            for name in (f"h{number}.md", f"reply{number}.md"):
                (other.content / "notes" / name).unlink(missing_ok=True)
        other.build_for_host()
        assert self.site.files() == snapshot(other.out)
        shutil.rmtree(other.root)


def test_each_review_goes_out_once_on_its_day(tmp_path, is_long):
    cases = Counter()
    for seed in range(8 if is_long else 1):
        cases += play_a_month(Site(tmp_path / str(seed)), seed, is_long)
    holds = {"restored", "released from a hold"}
    assert set(cases) == {
        "late",
        "rereview",
        "skipped",
        "early",
        "waited",
        "highlight_left",
        *holds,
    }


def play_a_month(site, seed, is_long):
    month = Month(site, seed)
    site.settings(wait_days=WAITS, page_size=20).add(
        record(999, created_at=None, verdict="ACCEPT")
    ).edition(month.day)
    for day in range(1, 31):
        month.play_a_day()
        month.check()
        if day % 3 == 0 or is_long:
            month.check_against_a_clean_build()
    assert broken_links(site.out) == []
    return month.cases
