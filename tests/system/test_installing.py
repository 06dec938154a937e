"""`./run` in a fresh copy, a wheel and a git URL. The first downloads the pinned packages."""

import re
import runpy
import shutil
import subprocess
import sys
import tomllib
import venv

import pytest
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

from tests.support.programs import require
from tests.support.sites import ROOT, Site

PACKAGES = "lib/python{}.{}/site-packages".format(*sys.version_info[:2])


def call(*command, **options):
    result = subprocess.run(command, capture_output=True, text=True, **options)
    assert result.returncode == 0, result.stdout + result.stderr
    return result


@pytest.fixture(scope="module")
def checkout(tmp_path_factory):
    """A copy of the project, in which `./run` has been used once."""
    folder = tmp_path_factory.mktemp("installing") / "my tourney"
    shutil.copytree(ROOT, folder, ignore=shutil.ignore_patterns(".*", "__pycache__", "tests"))
    git = [require("git"), "-c", "user.name=Test", "-c", "user.email=test@example.org"]
    for step in (["init"], ["add", "."], ["commit", "--no-gpg-sign", "--message=All"]):
        call(*git, *step, cwd=folder)
    with Site() as site:
        call(sys.executable, folder / "run", "check", env=site.environment)
    return folder


def check_demo(site):
    home = site.http.get("/").text
    events = set(re.findall(r'href="(/e/[^/]+/)"', home))
    assert len(events) == 3
    for event in events:
        standings = site.http.get(f"{event}standings/").text
        assert "Ada Okafor" in standings
        files = re.findall(r'"(/static/[^"#]+)', standings)
        assert {site.http.get(file).status_code for file in set(files)} == {200}
    assert site.complaints() == []


def test_run_serves_the_demo_without_installing_again(checkout, site):
    web = site.serve(sys.executable, checkout / "run", "--demo")
    check_demo(site)
    assert web.output.startswith("Tourney is at")
    assert web.stop() == 0


def test_run_installs_only_what_has_changed(checkout, site):
    with (checkout / "pyproject.toml").open("a") as file:
        file.write("# Changed.\n")
    said = site.run(sys.executable, checkout / "run", "check", check=True).stderr
    assert re.findall("Installing .*", said) == ["Installing from pyproject.toml ..."]


def test_run_names_the_python_that_it_needs(monkeypatch):
    main = runpy.run_path(str(ROOT / "run"))["main"]
    with monkeypatch.context() as patch:
        patch.setattr(sys, "version_info", (3, 9, 1))
        with pytest.raises(SystemExit, match=r"needs Python 3\.14 or newer, and this is 3\.9\."):
            main([])


@pytest.mark.parametrize("source", ["wheel", "git"])
def test_an_installed_copy_serves_the_demo_from_another_folder(checkout, tmp_path, source):
    venv.create(tmp_path, symlinks=True)
    # The pinned libraries are borrowed. A path in a .pth file brings no editable install along.
    (tmp_path / PACKAGES / "libraries.pth").write_text(str(checkout / ".venv" / PACKAGES))
    pip = [tmp_path / "bin/python", "-m", "pip"]
    offline = ["--no-deps", "--no-index", "--no-build-isolation"]
    if source == "wheel":
        call(*pip, "wheel", *offline, "--wheel-dir", tmp_path, checkout, cwd=tmp_path)
        (package,) = tmp_path.glob("tourney-*.whl")
    else:
        package = f"git+{checkout.as_uri()}"
    call(*pip, "install", *offline, "--ignore-installed", package, cwd=tmp_path)
    call(*pip, "check", cwd=tmp_path)

    with Site(scripts=tmp_path / "bin") as site:
        where = site.run("tourney", "shell", "-v0", "-c", "print(settings.BASE_DIR)", check=True)
        assert where.stdout.strip() == str(tmp_path / PACKAGES / "tourney")
        site.serve("tourney", "up", "--demo")
        check_demo(site)


def test_the_pinned_files_cover_pyproject_and_name_no_host():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text())
    groups = project["dependency-groups"]
    wanted = {
        "requirements.txt": project["project"]["dependencies"] + groups["build"],
        "requirements-dev.txt": groups["dev"],
    }
    for file, requirements in wanted.items():
        text = (ROOT / file).read_text()
        pins = dict(re.findall(r"^([\w.-]+)==(\S+)", text, re.MULTILINE))
        assert "://" not in text
        for each in map(Requirement, requirements):
            assert pins[canonicalize_name(each.name)] in each.specifier
