import sys
from concurrent.futures import ThreadPoolExecutor

import pytest

from rules.errors import InputError
from rules.importing.decoding import MAX_TEXT_BYTES, MEGABYTE
from rules.importing.formats import convert
from rules.importing.formats.limits import MAX_DOCUMENT_BYTES
from rules.importing.formats.sandbox import Limits, run_limited
from rules.tests.importing.formats import jobs
from rules.tests.importing.formats.files import docx, zipped


def test_a_thread_gets_results_and_progress_and_gives_no_secrets(monkeypatch):
    monkeypatch.setenv("ERRATA_SECRET_KEY", "made up")
    steps, data = [], bytes(range(256))
    with ThreadPoolExecutor() as pool:
        result = pool.submit(run_limited, jobs.echo, data, progress=steps.append).result()
    assert (result, steps) == ((data, ""), ["Half way\nthere"])


def test_a_reader_that_hangs_is_stopped():
    with pytest.raises(InputError, match=r"more than 0\.3 seconds"):
        run_limited(jobs.sleep, limits=Limits(seconds=0.3))


@pytest.mark.skipif(sys.platform != "linux", reason="Only Linux enforces the cap.")
def test_a_reader_that_wants_too_much_memory_is_stopped():
    with pytest.raises(InputError, match="more than 300 MB"):
        run_limited(jobs.hoard, limits=Limits(memory=300 * MEGABYTE))


@pytest.mark.parametrize("job", [jobs.crash, jobs.lie])
def test_a_crash_or_a_malformed_reply_is_a_message(job):
    with pytest.raises(InputError, match="couldn't be read"):
        run_limited(job)


@pytest.mark.parametrize(
    ("name", "make", "cause"),
    [
        ("a.txt", lambda: b"a" * (MAX_TEXT_BYTES + 1), "limit is 20 MB"),
        ("a.pdf", lambda: b"%PDF-".ljust(MAX_DOCUMENT_BYTES + 1), "limit is 100 MB"),
        ("a.docx", lambda: zipped({"word/document.xml": b" " * 11 * MEGABYTE}), "unpacks"),
        ("a.docx", lambda: zipped({"word/document.xml": "<!DOCTYPE a><a/>"}), "damaged"),
        ("a.docx", lambda: docx("<w:sdt>" * 5000 + "</w:sdt>" * 5000), "nested"),
        ("a.html", lambda: b"<div><b>" * 5000, "nested"),
        ("a.md", lambda: b"> " * 5000 + b"Row", "nested"),
    ],
)
def test_a_file_past_a_limit_is_refused(name, make, cause):
    with pytest.raises(InputError, match=cause):
        convert(make(), name)


def test_tags_that_an_old_page_never_closes_are_not_nesting():
    assert convert(b"<font size=3>Row.<br><br>" * 500, "a.html").markdown.count("Row.") == 500
