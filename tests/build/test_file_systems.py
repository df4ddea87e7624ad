"""The output folder on file systems with groups, ACLs, little room or no regard for case."""

import builtins
import errno
import os
import shutil
import subprocess
import sys

import pytest

from tests.helpers import need, record

linux = pytest.mark.skipif(sys.platform != "linux", reason="needs Linux's groups and ACLs")


def published(site):
    found = list(site.out.rglob("*"))
    assert site.out / "papers" / "2501.00001" / "index.html" in found
    return found


@linux
def test_files_take_the_group_of_the_output_folder(site):
    groups = {4242} if os.geteuid() == 0 else set(os.getgroups()) - {os.getegid()}
    if not groups:
        pytest.skip("this user has only one group")
    group = groups.pop()
    site.out.mkdir()
    os.chown(site.out, -1, group)
    site.out.chmod(0o2775)
    for number in (1, 2):
        site.add(record(number)).build()
        assert {path.stat().st_gid for path in published(site)} == {group}


@linux
@pytest.mark.parametrize("holder", ["public", ".review-digest-cache"])
def test_files_take_the_default_acl_of_the_output_folder_and_no_other(site, holder):
    (site.root / holder).mkdir()
    subprocess.run([need("setfacl"), "-d", "-m", "u:4242:rx", site.root / holder], check=True)
    for number in (1, 2):
        site.add(record(number)).build()
        has_acl = {"system.posix_acl_access" in os.listxattr(path) for path in published(site)}
        assert has_acl == {holder == "public"}


def test_a_full_disk_under_the_output_is_one_short_message(site, monkeypatch):
    site.add(*map(record, range(1, 20))).build()
    before = site.files()
    site.settings(title="Another title")

    def another_disk(move):
        def checked(source, target):
            if ".review-digest-cache" in str(source) and ".review-digest-cache" not in str(target):
                raise OSError(errno.EXDEV, os.strerror(errno.EXDEV))
            move(source, target)

        return checked

    def full(source, target, **_):
        raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC), source, None, target)

    monkeypatch.setattr(os, "rename", another_disk(os.rename))
    monkeypatch.setattr(os, "replace", another_disk(os.replace))
    with monkeypatch.context() as patch:
        patch.setattr(shutil, "copyfile", full)
        [line, *remedy] = site.build(status=1).err.splitlines()
    assert line.startswith("public")
    assert line.count(os.strerror(errno.ENOSPC)) == 1
    assert len(remedy) <= 1
    assert site.files() == before
    site.build()
    assert "Another title" in site.page().text


@pytest.fixture
def ignoring_case(site, monkeypatch):
    """Below the output folder, a name reaches a file that has it in any case."""

    def as_stored(path):
        if not isinstance(path, str) or not os.path.abspath(path).startswith(f"{site.out}{os.sep}"):
            return path
        found = str(site.out)
        for part in os.path.relpath(path, site.out).split(os.sep):
            try:
                names = os.listdir(found)
            except OSError:
                names = []
            found = os.path.join(found, {n.lower(): n for n in names}.get(part.lower(), part))
        return found

    def folding(call):
        return lambda *args, **options: call(*map(as_stored, args), **options)

    for name in ("stat", "lstat", "unlink", "rmdir", "mkdir", "replace", "rename"):
        monkeypatch.setattr(os, name, folding(getattr(os, name)))
    monkeypatch.setattr(builtins, "open", folding(open))


@linux
@pytest.mark.parametrize("content", ["same", "changed"])
@pytest.mark.parametrize("name", ["Art/logo.svg", "art/Logo.svg"])
def test_a_rename_that_changes_only_case(site, ignoring_case, name, content):
    old = site.add(record()).write("theme/static/Art/Logo.svg", "same")
    site.build()
    shutil.rmtree(old.parent)
    site.write(f"theme/static/{name}", content)
    for _ in range(2):
        site.build()
        logos = {path: data for path, data in site.files().items() if "logo.svg" in path.lower()}
        assert logos == {f"static/{name}": content.encode()}
