"""Weighs a first visit to the front page and to each paper's. docs/speed.md has the method."""

import argparse
import gzip
import shutil
from pathlib import Path
from tempfile import TemporaryDirectory

from playwright.sync_api import sync_playwright

from tests.conftest import hosted
from tests.helpers import Site, need


def visit(browser, address):
    """The address and the bytes of each file that the page loads."""
    with browser.new_context() as window:
        tab, responses = window.new_page(), []
        tab.on("response", lambda response: responses.append(response))
        tab.goto(address, wait_until="networkidle")
        return {response.url: response.body() for response in responses}


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("content", type=Path, help="a content folder with a few reviews")
    with TemporaryDirectory() as folder, sync_playwright() as playwright:
        site = Site(Path(folder))
        shutil.copytree(parser.parse_args().content, site.content)
        browser = playwright.chromium.launch(executable_path=need("chromium"))
        with hosted(site) as address:
            papers = sorted(site.out.glob("papers/*/index.html"))
            for page in ("", *(f"papers/{path.parent.name}/" for path in papers)):
                files = visit(browser, address + page)
                fonts = sum(len(data) for url, data in files.items() if url.endswith(".woff2"))
                rest = [data for url, data in files.items() if not url.endswith(".woff2")]
                packed, plain = sum(map(len, map(gzip.compress, rest))), sum(map(len, rest))
                print(
                    f"/{page}: {(fonts + packed) / 1e3:.0f} KB with gzip, "
                    f"{(fonts + plain) / 1e3:.0f} KB without; fonts: {fonts / 1e3:.0f} KB"
                )


if __name__ == "__main__":  # a build's workers import this module
    main()
