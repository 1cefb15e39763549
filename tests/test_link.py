import random
from urllib.parse import parse_qsl

import pytest

from fourfold.page import link
from fourfold.views.fragment import fragment


def test_any_text_survives_a_link_and_other_programs_read_it_alike():
    generator = random.Random(3)
    for _ in range(2000):
        text = "".join(generator.choices("a1 +%25&amp;=#\n\t<\"'é€😀", k=generator.randint(1, 12)))
        written = fragment([("tp", text), ("fp", "1")])
        assert link.read(written) == ({"tp": text, "fp": "1"}, [])
        assert parse_qsl(written[1:]) == [("tp", text), ("fp", "1")]


def test_any_link_is_read_or_explained():
    generator = random.Random(4)
    pieces = ["tp", "tab", "v", "theme", "=", "=", "&", "%", "%E2", "%zz", "1", "study", "é", "#"]
    for _ in range(5000):
        given, problems = link.read("".join(generator.choices(pieces, k=generator.randint(0, 9))))
        assert given.get("tab", "study") in dict(link.TABS)
        assert bool(problems) == bool(link.complaint(problems))


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("#tp=1&fp", "“fp” has no value"),
        ("#tp=%E2%82", "“tp” is cut off"),
        ("#tp=1&tp=2", "“tp” is given twice"),
        ("#interval=wald", "wilson or exact, not “wald”"),
        ("#v=2&tp=1", "format “2”"),
    ],
)
def test_a_broken_link_says_what_could_not_be_read(text, cause):
    assert cause in link.complaint(link.read(text)[1])


def test_links_as_people_write_them():
    expected = {"tp": "1", "level": "99%", "interval": "exact"}
    assert link.read("#TP=1&amp;level=99%&&interval=Exact&v=1") == (expected, [])
