import doctest
from pathlib import Path

PAGE = Path(__file__).parents[2] / "docs" / "library.md"


def test_the_examples_on_the_library_page_give_what_it_shows():
    results = doctest.testfile(str(PAGE), module_relative=False, encoding="utf-8")
    assert (results.failed, results.attempted) == (0, PAGE.read_text("utf-8").count(">>> "))
