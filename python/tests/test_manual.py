"""Runs the examples in docs/python.md."""

import doctest
import re

from conftest import ROOT


def test_the_manuals_examples_give_what_it_shows(monkeypatch):
    monkeypatch.chdir(ROOT)
    blocks = re.findall(
        r"```pycon\n(.*?)```", (ROOT / "docs/python.md").read_text(encoding="utf-8"), re.DOTALL
    )
    test = doctest.DocTestParser().get_doctest("\n".join(blocks), {}, "python.md", None, 0)
    result = doctest.DocTestRunner().run(test)
    assert result.attempted > 30
    assert result.failed == 0
