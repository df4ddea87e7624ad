"""Measures /mine/ in Chromium, with a large bibliography. docs/speed.md has the method."""

import argparse
import gzip
import random
import time
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from urllib.parse import urlsplit

from playwright.sync_api import sync_playwright

from tests.bench import corpus
from tests.conftest import hosted
from tests.helpers import Site, need

REVIEWS, ENTRIES, ROUNDS = 10_000, 2_000, 5


def papers(generator, ids):
    """Each has a title, and every third a DOI."""
    rng = random.Random(corpus.SEED)
    for number, paper in enumerate(ids):
        title = " ".join(generator.words.draw(rng, rng.randint(6, 12))).capitalize()
        doi = "" if number % 3 else f"10.{rng.randrange(1000, 1200)}/{rng.getrandbits(40):x}"
        yield {"id": paper, "title": title, "authors": "A. One, B. Two", "doi": doi}


def bibtex(cited):
    """Half the entries give their arXiv id. Each has an abstract, as Zotero's do."""
    for number, paper in enumerate(cited):
        eprint = paper["id"] if number % 2 else ""
        fields = f"title = {{{paper['title']}}}, eprint = {{{eprint}}}, doi = {{{paper['doi']}}}"
        yield f"@article{{key{number}, {fields},\n  abstract = {{{paper['title'] * 12}}}}}\n"


def visit(browser, site, address, file):
    """The seconds from choosing the file to the first results, and the addresses loaded."""
    with browser.new_context() as window:
        tab, loaded = window.new_page(), set()
        tab.on("request", lambda request: loaded.add(urlsplit(request.url).path))
        tab.goto(address + "mine/index.html")
        start = time.perf_counter()
        tab.set_input_files("#bibliography-file", file)
        tab.wait_for_selector("#bibliography-status:has-text('reviewed')")
        seconds = time.perf_counter() - start
        tab.wait_for_load_state("networkidle")
        print(tab.inner_text("#bibliography-status"))
    return seconds, [site.root / path.lstrip("/") for path in loaded]


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("samples", type=Path, help="a folder of records to model the corpus on")
    generator = corpus.Generator(corpus.read_samples(parser.parse_args().samples))
    with TemporaryDirectory() as folder, sync_playwright() as playwright:
        site, records = Site(Path(folder)), list(map(generator.record, range(REVIEWS)))
        unreviewed = [f"2301.{number:05}" for number in range(ENTRIES // 2)]
        known = list(papers(generator, [record["arxiv_id"] for record in records] + unreviewed))
        site.lines("reviews/all.jsonl", records)
        site.lines("papers.jsonl", known[:REVIEWS])
        cited = known[: REVIEWS : 2 * REVIEWS // ENTRIES] + known[REVIEWS:]
        file = site.root / "library.bib"
        file.write_text("".join(bibtex(cited)))
        browser = playwright.chromium.launch(executable_path=need("chromium"))
        with hosted(site) as address:
            times, loads = zip(
                *(visit(browser, site, address, file) for _ in range(ROUNDS)), strict=True
            )
        print(f"{median(times):.2f} s ({min(times):.2f} to {max(times):.2f})")
        for name, is_font in (("without fonts", False), ("fonts", True)):
            files = (path for path in loads[0] if (path.suffix == ".woff2") == is_font)
            print(f"{name}: {sum(len(gzip.compress(p.read_bytes())) for p in files) / 1e3:.0f} KB")


if __name__ == "__main__":  # a build's workers import this module
    main()
