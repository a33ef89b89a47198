"""`explain` reads logs as CI services hand them out, and says so when it cannot."""

import bz2
import gzip
import io
import json
import lzma
import random
import subprocess
import tarfile
import zipfile

import pytest

LOG = b"main.o: undefined reference to `zlibVersion'\n"
CLEAN = b"Done.\n"


def zipped(members):
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in members.items():
            archive.writestr(name, content)
    return packed.getvalue()


def tarred(content):
    packed = io.BytesIO()
    with tarfile.open(fileobj=packed, mode="w:gz") as archive:
        member = tarfile.TarInfo("build.log")
        member.size = len(content)
        archive.addfile(member, io.BytesIO(content))
    return packed.getvalue()


@pytest.fixture(params=["log", "-"])
def explain(request, linkdoctor, tmp_path):
    def call(content):
        (tmp_path / "log").write_bytes(content)
        command = [linkdoctor, "explain", "--format", "json", request.param]
        piped = content if request.param == "-" else b""
        return subprocess.run(
            command, input=piped, cwd=tmp_path, capture_output=True, timeout=120, check=False
        )

    return call


def findings(done):
    assert done.returncode == 1, done.stderr
    return json.loads(done.stdout)["findings"]


@pytest.mark.parametrize(
    "pack",
    [
        gzip.compress,
        lzma.compress,
        bz2.compress,
        tarred,
        lambda log: bytes(200_001) + log,
        lambda log: gzip.compress(bytes(3000) + log),
        lambda log: gzip.decompress(tarred(CLEAN)) + gzip.decompress(tarred(log)),
        lambda log: gzip.compress(CLEAN) + gzip.compress(log),
        lambda log: gzip.compress(log.decode().encode("utf-16")),
        lambda log: zipped({"logs.tar.gz": tarred(log)}),
    ],
)
def test_a_packed_log_reads_like_a_plain_one(explain, pack):
    (plain,) = findings(explain(LOG))
    (packed,) = findings(explain(pack(LOG)))
    assert (packed["summary"], packed["fixes"]) == (plain["summary"], plain["fixes"])


def test_a_zip_of_jobs_names_the_member_and_tells_a_failure_once(explain):
    members = {"icon.png": bytes(range(256)) * 9, "0_lint.txt": CLEAN, "1_build.txt": CLEAN + LOG}
    (finding,) = findings(explain(zipped(members | {"build/3_Run make.txt": LOG})))
    assert finding["log"].endswith(":1_build.txt")
    assert finding["lines"] == [2]


def test_a_download_that_was_cut_short_gives_what_it_has(explain):
    noise = random.Random(1).randbytes(500_000).hex("\n", 40).encode()
    done = explain(gzip.compress(LOG + noise)[:-1000])
    assert len(findings(done)) == 1
    assert "cannot read" in json.loads(done.stdout)["notes"][0]


def test_a_member_that_could_not_be_read_is_named(explain):
    done = explain(zipped({"a.txt": CLEAN, "b.zz": random.Random(1).randbytes(5000)}))
    assert "b.zz is not text" in json.loads(done.stdout)["notes"][0]


def nested(content, depth):
    return nested(zipped({"inner": content}), depth - 1) if depth else content


@pytest.mark.parametrize(
    ("content", "reason"),
    [
        (lambda: gzip.compress(CLEAN * 1000)[:-12], "cannot read"),
        (lambda: lzma.compress(LOG)[:30], "cannot read"),
        (lambda: zipped({"a": LOG})[:40], "cannot read"),
        (lambda: random.Random(1).randbytes(5000), "is not text"),
        (lambda: zipped({"icon.png": random.Random(1).randbytes(5000)}), "is not text"),
        (lambda: nested(LOG, 4), "limit of 3"),
        (lambda: zipped({str(number): b"" for number in range(10_001)}), "limit of 10000"),
        (lambda: gzip.compress(b"Copying a file.\n" * (1 << 20)) * 65, "limit of 1024 MB"),
    ],
)
def test_what_cannot_be_read_is_status_2(explain, content, reason):
    done = explain(content())
    assert (done.returncode, done.stdout) == (2, b"")
    assert reason in done.stderr.decode()
