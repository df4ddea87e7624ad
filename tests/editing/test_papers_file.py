from site_builder.content.papers import read_papers
from site_builder.editing.papers_file import LineOrigin, PapersFile
from site_builder.editing.writer import writing

PAPER = "2501.00001"


def add(folder, source, **keys):
    with writing(str(folder)) as writer:
        return PapersFile(str(folder)).add(writer, {PAPER: keys}, source)


def known(folder):
    papers = read_papers(str(folder / "papers.jsonl"))
    assert papers.problems == []
    return papers.by_id[PAPER]


def test_imports_and_fetches_keep_each_others_keys(tmp_path):
    add(tmp_path, LineOrigin.ARXIV, title="From arXiv", comments="8 pages")
    add(tmp_path, LineOrigin.IMPORT, title="Imported", venue="Moss 2025")
    add(tmp_path, LineOrigin.IMPORT, decision="Accept", venue="")
    add(tmp_path, LineOrigin.ARXIV, title="From arXiv, revised")
    paper = known(tmp_path)
    assert (paper.title, paper.comments) == ("From arXiv, revised", "")
    assert (paper.venue, paper.decision) == ("Moss 2025", "Accept")


def test_writing_the_same_again_changes_nothing(tmp_path):
    assert add(tmp_path, LineOrigin.IMPORT, title="Imported", authors=("A. One",)) == 1
    assert add(tmp_path, LineOrigin.ARXIV, title="From arXiv") == 1
    before = (tmp_path / "papers.jsonl").stat()
    assert add(tmp_path, LineOrigin.IMPORT, title="Imported", authors=("A. One",)) == 0
    assert add(tmp_path, LineOrigin.ARXIV, title="From arXiv") == 0
    assert (tmp_path / "papers.jsonl").stat() == before


def test_the_editors_line_wins_wherever_they_typed_it(tmp_path):
    add(tmp_path, LineOrigin.IMPORT, title="Imported", decision="Reject")
    file = tmp_path / "papers.jsonl"
    typed = f'{{ "id": "{PAPER}",  "decision": "Accept" }}\n\n'
    file.write_text(typed + file.read_text())
    add(tmp_path, LineOrigin.IMPORT, decision="Reject")
    assert (known(tmp_path).title, known(tmp_path).decision) == ("Imported", "Accept")
    assert file.read_text().endswith(typed)
