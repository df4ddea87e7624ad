"""A seeded month of cron, with all that goes wrong around it, and an editor on some days."""

import random
import shutil
from collections import Counter
from datetime import date, timedelta

from tests.arxiv_server import stand_in
from tests.conftest import serving
from tests.helpers import BASE, Site, need, snapshot, with_comments

FIRST_DAY, DEAD_WEEK, ALERT_DAYS = date(2026, 9, 1), range(14, 21), 3
COMMENT = "referee_report.major_comments[0]"


class Month:
    """It works out for itself what must be at the destination, and who is needed."""

    def __init__(self, site, seed, arxiv, each_day):
        self.site, self.rng, self.arxiv, self.each_day = site, random.Random(seed), arxiv, each_day
        self.destination, self.cases = site.root / "live", Counter()
        self.records, self.files = {}, {}  # by number; by name, the numbers in each file
        self.charged, self.held, self.in_doubt, self.published = set(), set(), set(), set()
        self.redacted, self.ruled = {}, set()  # by number, the redacted word
        self.kept_back = {"zzprivate"}  # words that must not be at the destination
        self.torn = self.short_file = self.has_lost_notes = False
        self.answered, self.has_new_notes = set(), False  # released doubts; notes in no edition
        self.last_arrival = self.day = 0

    def word(self, number):
        return self.records[number]["referee_report"]["major_comments"][0]["comment"].split()[1]

    def export(self):
        for name, numbers in self.files.items():
            kept = numbers[:1] if name == self.short_file else numbers
            self.site.lines(name, (self.records[number] for number in kept))

    def arrive(self):
        start = len(self.records) + 1
        numbers = self.files[f"reviews/{self.day}.jsonl"] = range(start, start + self.each_day)
        for number in numbers:
            is_charged = self.rng.random() < 0.2 / self.each_day
            self.charged |= {number} if is_charged else set()
            fault = "where the authors fabricated the data" if is_charged else "weak"
            self.records[number] = with_comments(
                number,
                f"The zzpoint{number}x is {fault}.",
                lead=f"zzlead{number}x",
                referee_report__confidential_remarks="zzprivate",
            )

    def untouched(self):
        return sorted(self.published - self.held - self.charged - self.ruled - set(self.redacted))

    # What goes wrong

    def tear_a_file(self):
        self.torn = self.site.write("reviews/torn.jsonl", '{"arxiv_id": "2501.09999", "le')

    def cut_an_export_short(self):
        guarded = self.held | self.in_doubt
        cut = [name for name, own in self.files.items() if own[1] in self.published - guarded]
        self.short_file = self.short_file or self.rng.choice(cut)

    def export_with_other_words(self):
        noted = self.published & (self.ruled | set(self.redacted)) - self.in_doubt - self.held
        for number in sorted(noted - self.answered)[:1]:
            comment = {"comment": f"The zzother{number}x{self.day}x is poor."}
            self.records[number]["referee_report"]["major_comments"] = [comment]
            self.in_doubt.add(number)

    def export_under_new_ids(self):
        if not (self.in_doubt or self.short_file or self.has_lost_notes or self.has_new_notes):
            for number in self.published:
                self.records[number]["id"] = f"id-{self.day}-{number}-x"

    def lose_the_notes(self):
        if self.held and not (self.has_lost_notes or self.has_new_notes):
            (self.site.content / "notes").rename(self.site.root / "lost")
            self.has_lost_notes = True

    def publish_a_stale_copy(self):
        before = snapshot(self.destination)
        result = self.publish(Site(self.site.root / "stale"))
        assert result.status == 1 and "lacks" in result.err
        assert snapshot(self.destination) == before

    # The editor

    def command(self, *words):
        result = self.site.run(*words)
        assert result.status == 0, result.err
        self.has_new_notes = True

    def edit(self):
        if self.has_lost_notes:
            (self.site.root / "lost").rename(self.site.content / "notes")
        if self.torn:
            self.torn.unlink()
        self.torn = self.short_file = self.has_lost_notes = False
        self.export()
        for number in sorted(self.charged):
            self.redact(number)
        for number in sorted(self.in_doubt):
            self.rng.choice([self.release, self.hold])(number)
        self.charged, self.in_doubt = set(), set()
        for action in (self.hold, self.redact, self.rule):
            action(self.rng.choice(self.untouched()))

    def hold(self, number):
        self.command("note", "hold", self.records[number]["id"])
        self.held.add(number)

    def redact(self, number):
        self.command("decide", self.records[number]["id"], "--redact", COMMENT)
        self.redacted[number] = self.word(number)

    def rule(self, number):
        flags = ("--comment", "major-1", "--finding", "mistaken", "--text", f"zzruling{number}x")
        self.command("note", "ruling", self.records[number]["id"], *flags)
        self.ruled.add(number)

    def release(self, number):
        self.command("note", "release", self.records[number]["id"])
        self.kept_back.discard(self.word(number))
        self.answered.add(number)
        self.ruled.discard(number)
        self.redacted.setdefault(number, "zznone")
        self.cases["released"] += 1

    # Cron

    def publish(self, site):
        at = f"{FIRST_DAY + timedelta(self.day)}T06:00Z"
        return site.run("publish", "--quiet", "--keep-going", "--to", self.destination, "--at", at)

    def run_cron(self):
        assert self.site.run("papers", "fetch", "--quiet", "--api-url", self.arxiv) == (0, "", "")
        before = snapshot(self.destination)
        result = self.publish(self.site)
        message = result.out + result.err
        assert "zz" not in message
        if self.short_file or self.has_lost_notes:
            assert result.status == 1 and snapshot(self.destination) == before
            self.cases["stopped"] += 1
            return
        if self.records.keys() - self.published:
            self.last_arrival = self.day
        self.published, self.has_new_notes = set(self.records), False
        expected = {
            "undecided charges": self.charged,
            "in doubt": self.in_doubt,
            "Skipped": self.torn,
            "No review has arrived": self.day - self.last_arrival >= ALERT_DAYS,
        }
        needed = [words for words, applies in expected.items() if applies]
        assert [words for words in expected if words in message] == needed, message
        assert (result.status, bool(message)) == ((4, True) if needed else (0, False))
        self.cases.update(needed or ["silent"])
        self.check_what_is_live()

    def check_what_is_live(self):
        self.kept_back.update(self.redacted.values(), (f"zzlead{n}x" for n in self.held))
        self.kept_back.update(map(self.word, self.charged | self.in_doubt))
        for number in self.published - self.held:
            page = (self.destination / f"papers/2501.{number:05}/index.html").read_text()
            assert ("being revised" if number in self.in_doubt else f"zzlead{number}x") in page
            assert (f"zzruling{number}x" in page) == (number in self.ruled - self.in_doubt)

    def play(self):
        faults = [self.tear_a_file, self.cut_an_export_short, self.lose_the_notes]
        faults += [self.export_with_other_words, self.export_under_new_ids]
        faults += [self.export_with_other_words, self.publish_a_stale_copy]
        for self.day in range(30):
            if self.day not in DEAD_WEEK:
                self.arrive()
            if self.day % 3 == 1 or (self.day > 3 and self.rng.random() < 0.15):
                self.edit()
            elif self.day > 3:
                fault = faults[self.cases["faults"] % len(faults)]
                self.cases["faults"] += 1
                fault()
            self.export()
            self.run_cron()
            everything = b"".join(filter(None, snapshot(self.destination).values()))
            assert [word for word in self.kept_back if word.encode() in everything] == []
            if self.day == 0:
                shutil.copytree(self.site.content, self.site.root / "stale" / "content")
                self.rng.shuffle(faults)


def test_a_month_with_nobody_watching(tmp_path, is_long, monkeypatch):
    need("rsync")
    monkeypatch.setattr("site_builder.content.arxiv.time.sleep", lambda seconds: None)
    cases = Counter()
    with serving(stand_in()) as arxiv:
        for seed in range(8 if is_long else 1):
            site = Site(tmp_path / str(seed))
            site.settings(base_url=BASE, alert_after_days=ALERT_DAYS)
            month = Month(site, seed, arxiv, each_day=200 if is_long and not seed else 4)
            month.play()
            cases += month.cases
    needs = {"undecided charges", "in doubt", "Skipped", "No review has arrived"}
    assert set(cases) == {*needs, "silent", "stopped", "released", "faults"}
