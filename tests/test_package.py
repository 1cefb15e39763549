"""Installed outside the checkout, the package serves the working page without Node."""

import os
import re
import shutil
import subprocess
import sys
from contextlib import contextmanager

import pytest
from playwright.sync_api import expect

from tests.page.looking import expect_values
from tools.browser import serving
from tools.site.files import ROOT

PIP = [sys.executable, "-m", "pip", "install", "--quiet", "--no-deps", "--no-index", "--no-compile"]


def run(*command, **options):
    return subprocess.run(command, check=True, stdout=subprocess.PIPE, text=True, **options).stdout


def from_a_wheel(tmp_path):
    """`build` makes an sdist, and then the wheel from that."""
    run(sys.executable, "-m", "build", "--no-isolation", "--outdir", tmp_path / "dist", ROOT, cwd=tmp_path)
    return next((tmp_path / "dist").glob("*.whl"))


def from_git(tmp_path):
    """A repository of the working tree. Links to the checkout's downloads keep the test off the network."""
    repository = tmp_path / "repository"
    listed = run("git", "ls-files", "-z", "--cached", "--others", "--exclude-standard", cwd=ROOT).split("\0")
    for name in filter(lambda name: (ROOT / name).is_file(), listed):
        (repository / name).parent.mkdir(parents=True, exist_ok=True)
        shutil.copy(ROOT / name, repository / name)
    for name in ("node_modules", "build"):
        (repository / name).symlink_to(ROOT / name)
    identity = ["-c", "user.name=Test", "-c", "user.email=test@example.org", "-c", "commit.gpgsign=false"]
    for step in (["init", "-q"], ["add", "--force", "."], [*identity, "commit", "-qm", "Test"]):
        run("git", *step, cwd=repository)
    return "git+" + repository.as_uri()


@contextmanager
def served(command, **options):
    words = [command, "serve", "--port", "0", "--no-open"]
    with subprocess.Popen(words, stdout=subprocess.PIPE, text=True, **options) as server:
        try:
            yield re.search(r"http://127\.0\.0\.1:\d+/", server.stdout.readline())[0]
        finally:
            server.terminate()


@pytest.mark.parametrize("source", [from_a_wheel, from_git])
def test_an_installed_copy_serves_the_page(source, new_page, site_folder, tmp_path):
    home = tmp_path / "installed"
    run(*PIP, "--no-build-isolation", "--target", home, source(tmp_path))
    assert (home / "fourfold/py.typed").is_file()
    command = home / "bin/fourfold"
    bare = {"cwd": tmp_path, "env": os.environ | {"PATH": "", "PYTHONPATH": str(home)}}
    assert re.fullmatch(r"fourfold \d\S+\n", run(command, "--version", **bare))
    run(command, "site", "copy", **bare)
    assert (tmp_path / "copy/sw.js").read_bytes() == (site_folder / "sw.js").read_bytes()

    page = new_page()
    with served(command, **bare) as url:
        page.goto(url + "#tp=1&fp=3&fn=4")
        expect_values(page, precision="25.00%")
        page.wait_for_selector("html[data-offline=basic]")
    page.reload()
    expect_values(page, precision="25.00%")

    # Whatever uses that port next is not hidden by the stored page.
    (tmp_path / "index.html").write_text('<link rel="icon" href="data:,"><title>Another program</title>')
    with serving(tmp_path, "/", int(url.split(":")[2].rstrip("/"))):
        page.reload()
        expect(page).to_have_title("Another program")
