"""A term is found in all of its forms, and in no other word."""

import pytest

from asl_ref.library.terms import first_use


@pytest.mark.parametrize(
    ("term", "forms", "others"),
    [
        ("Pin", "pins pinned pinning", "pine pines"),
        ("Routing", "rout routs routed", "route routes"),
        ("Fire", "fires fired firing", "fir"),
        ("Bog", "bogs bogged", "bogey"),
    ],
)
def test_a_terms_forms(term, forms, others):
    assert [bool(first_use(each, [term])) for each in forms.split()] == [True] * len(forms.split())
    assert first_use(others, [term]) is None
