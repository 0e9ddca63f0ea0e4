"""On a small tmpfs. Where mounting isn't allowed, a limit on the size of files stands in."""

import os
import resource
import subprocess
from contextlib import contextmanager, suppress
from pathlib import Path

import pytest

from rules.tests.migrated import copy_migrated_sqlite
from rules.tests.pictures import picture_file
from rules.tests.resilience import club
from rules.tests.resilience.outages import (
    TYPED,
    assert_ended_with_a_message,
    assert_explained,
    assert_logged_briefly,
)
from rules.tests.resilience.sites import forked_site

FULL = "The site's disk is full"
LARGEST_FILE = 16 * 1024


@pytest.fixture(scope="module")
def disk(tmp_path_factory):
    disk = tmp_path_factory.mktemp("disk")
    with suppress(OSError):
        mount = ["mount", "-t", "tmpfs", "-o", "size=16m", "tmpfs", disk]
        subprocess.run(mount, capture_output=True, check=False)
    yield disk
    if disk.is_mount():
        subprocess.run(["umount", "--lazy", disk], check=True)


@pytest.fixture(scope="module")
def site(tmp_path_factory, static, disk):
    options = {"data": disk / "data", "TMPDIR": str(disk)}
    with forked_site(tmp_path_factory.mktemp("site"), static, **options) as site:
        copy_migrated_sqlite(site.store.path)
        site.furnish()
        site.serve("--workers", 1)
        yield site


@contextmanager
def full(site):
    disk = site.data.parent
    if not disk.is_mount():
        with _files_limited(site):
            yield
        return
    # Else a write could fit into room that the log already has.
    site.store.empty_log()
    with (disk / "ballast").open("wb", buffering=0) as ballast, suppress(OSError):
        while True:
            ballast.write(bytes(65536))
    try:
        yield
    finally:
        (disk / "ballast").unlink()


@contextmanager
def _files_limited(site):
    workers = Path(f"/proc/{site.server}/task/{site.server}/children").read_text().split()
    processes = [site.nursery.pid, *map(int, workers)]
    usual = resource.getrlimit(resource.RLIMIT_FSIZE)
    for process in processes:
        resource.prlimit(process, resource.RLIMIT_FSIZE, (LARGEST_FILE, usual[1]))
    try:
        yield
    finally:
        for process in processes:
            resource.prlimit(process, resource.RLIMIT_FSIZE, usual)


def test_a_write_is_refused_with_its_words_and_works_once_there_is_room(site, organiser):
    before = site.store.checked_rows()
    with full(site):
        assert_explained(club.comment(organiser, TYPED), FULL, typed=TYPED)
        assert_explained(club.edit(organiser, TYPED), FULL, typed=TYPED)
        assert_explained(organiser.post("/groups/club/edit/", {"name": "Fliers"}), FULL)
        assert club.add_picture(organiser, 1).text.startswith(f'{{"detail": "{FULL}')
        assert_explained(club.send_sign_in(site.browser()), FULL)
    assert site.store.checked_rows() == before
    assert "is saved" not in organiser.get("/groups/club/").text
    assert TYPED[:10] in organiser.get(club.comment(organiser, TYPED).url).text
    assert_logged_briefly(site, "Unavailable (full)")


def test_reading_goes_on_even_where_it_would_have_written(site, organiser):
    code, visitor = club.packet_code(site.store), site.browser()
    pdf = visitor.get(f"/p/{code}/packet.pdf").content
    assert pdf.startswith(b"%PDF")
    paths = ["/", "/healthz", club.RULE, f"{club.GAME}search/?q=stop", f"/p/{code}/"]
    # These count towards a limit, or are stored when first asked for.
    paths += [f"{club.GAME}rules.html", f"/p/{code}/packet.html"]
    with full(site):
        for reader in (visitor, organiser):
            assert {path: reader.get(path).status_code for path in paths} == dict.fromkeys(
                paths, 200
            )
        assert organiser.get("/inbox/").status_code == 200
        assert visitor.get(f"/p/?code={code}").url == f"/p/{code}/"
        assert visitor.get(f"/p/{code}/packet.pdf").content == pdf


def test_an_upload_with_no_room_for_its_temporary_file_is_told_so(site, organiser):
    sent = {"alt": "A kite", "picture": picture_file(os.urandom(3_000_000))}
    with full(site):
        assert_explained(organiser.post("/new/picture/", sent), FULL)
        assert_explained(organiser.post(f"{club.GAME}books/upload/", {"pasted": TYPED}), FULL)
    assert_logged_briefly(site, "[Errno")
    assert club.add_picture(organiser, 2).status_code == 200


def test_a_session_that_cant_be_saved_isnt_blamed_on_the_request(site):
    visitor = site.browser()
    visitor.get("/accounts/login/")
    # What a visitor sends waits in their session until they have signed in.
    assert club.comment(visitor, "An earlier try.").url.startswith("/accounts/login/")
    with full(site):
        assert_explained(club.comment(visitor, TYPED), FULL, typed=TYPED)


def test_commands_end_with_a_message_and_store_nothing(site, organiser, tmp_path):
    (tmp_path / "book.md").write_text("# Passing\n\nA player may pass.\n")
    command = ("import_book", tmp_path / "book.md", "--game", "cards", "--code", "RB")
    before = site.store.checked_rows()
    with full(site):
        assert_ended_with_a_message(site.run(*command), "room")
        assert_ended_with_a_message(site.run("backup", site.data / "site.backup"), "site.backup")
    assert site.store.checked_rows() == before
    assert site.run(*command).status == 0
