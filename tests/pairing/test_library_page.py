import doctest
from pathlib import Path

import pytest


@pytest.mark.parametrize("name", ["library.md", "go.md"])
def test_the_examples_on_a_page_give_what_it_shows(name):
    page = Path(__file__).parents[2] / "docs" / name
    results = doctest.testfile(str(page), module_relative=False, encoding="utf-8")
    assert (results.failed, results.attempted) == (0, page.read_text("utf-8").count(">>> "))
