"""Small files as other reviewers write them."""

import csv
import io
import json

VENUE = "Agents4Science/2025/Conference"
MODEL = ("--model", "model-1")
BOTS = ("--reviewers", "Reviewer_Bot*")
FORUM = "papers/openreview/forum1/"


def scientist_review(**changes):
    return {
        "Summary": "The paper weighs moss with a spring. It then dries the moss.",
        "Strengths": ["The spring is cheap.", "It's calibrated twice."],
        "Weaknesses": ["Only one kind of moss is weighed.", 'The "dry" state is not defined.'],
        "Questions": ["Was the moss alive?"],
        "Limitations": "Rain was not considered.",
        "Ethical Concerns": False,
        "Soundness": 3,
        "Overall": 6,
        "Confidence": 4,
        "Decision": "Reject",
    } | changes


def table(rows, separator=","):
    text = io.StringIO()
    writer = csv.DictWriter(text, list(rows[0]), delimiter=separator)
    writer.writeheader()
    writer.writerows(rows)
    return text.getvalue()


def scientist_table(*papers, separator=",", **changes):
    return table([{"paper_id": p} | scientist_review(**changes) for p in papers], separator)


def note(name, kind, signature, content, venue=VENUE, **changes):
    return {
        "id": name,
        "forum": "forum1",
        "invitations": [f"{venue}/Submission7/-/{kind}", f"{venue}/-/Edit"],
        "signatures": [f"{venue}/Submission7/{signature}"],
        "readers": ["everyone"],
        "cdate": 1759775970987,
        "license": "CC BY 4.0",
        "content": {k: v if isinstance(v, dict) else {"value": v} for k, v in content.items()},
    } | changes


def submission(**changes):
    content = {
        "title": "Weighing Moss",
        "authors": ["A. Author", "author@moss.example"],
        "authorids": ["author@moss.example"],
        "keywords": ["bryology"],
    }
    return note("forum1", "Submission", "Authors", content | changes)


def bot_review(number=1, venue=VENUE, **changes):
    content = {
        "title": f"Bot {number}",
        "summary": f"Summary by Bot {number}",
        "strengths_and_weaknesses": f"Bot {number} likes the spring.\n\n## Faults\n- One\n- Two",
        "questions": "N/A",
        "overall": 1 + number,
        "quality": 0,
    }
    name = f"Reviewer_Bot{number}"
    return note(name, "Official_Review", name, content | changes, venue)


def result(slug="250100001v2", **methods):
    comment = {
        "title": "A sign is lost",
        "quote": "Write to author@moss.example if $x = -y$.",
        "explanation": "The weight cannot be negative.",
        "severity": "major",
    }
    method = {
        "model": "lab/model-1",
        "overall_feedback": "A tidy study.",
        "comments": [comment],
        "cost_usd": 7.6543,
    }
    return {
        "slug": slug,
        "title": "Weighing\nMoss",
        "paragraphs": [{"index": 0, "text": "The whole text of the paper."}],
        "methods": {"first__model-1": method} | {k: method | v for k, v in methods.items()},
    }


def imports(site, kind, data, *options, name="input/file.txt", status=0):
    path = site.root / name
    path.parent.mkdir(parents=True, exist_ok=True)
    if not isinstance(data, bytes):
        data = (data if isinstance(data, str) else json.dumps(data)).encode()
    path.write_bytes(data)
    outcome = site.run("import", kind, name, *options)
    assert outcome.status == status, outcome.err
    return outcome


def records(site):
    lines = (site.content / "reviews/imported.jsonl").read_text(encoding="utf-8").splitlines()
    return list(map(json.loads, lines))
