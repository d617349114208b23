"""A length of rest, as people type it."""

from datetime import timedelta

import pytest

from tussle.campaign.rest import read_rest, spell_rest
from tussle.core.errors import TussleError

LENGTHS = {
    None: 0,
    "0": 0,
    "none": 0,
    "45s": 45,
    "10m": 600,
    "10 Minutes": 600,
    "10-min": 600,
    "half an hour": 1800,
    "an hour": 3600,
    "1h30m": 5400,
    " 1.5  hrs ": 5400,
    "1 hour and 30 minutes": 5400,
    "night": 28_800,
    "a night": 28_800,
    "overnight": 28_800,
    "1d": 86_400,
    "2 days, 1 hour": 176_400,
    "1 week": 604_800,
    timedelta(hours=2): 7200,
}


@pytest.mark.parametrize(("given", "seconds"), LENGTHS.items())
def test_a_rest_is_read_as_people_type_it_and_as_it_is_shown(given, seconds):
    assert read_rest(given) == read_rest(spell_rest(seconds)) == seconds


@pytest.mark.parametrize(
    "given", ["8", "1h30", "-1h", "1,5 h", "1 month", "1d6", "366 days", "long"]
)
def test_a_rest_that_could_be_misread_is_refused_with_examples(given):
    with pytest.raises(TussleError, match='such as "10 minutes"'):
        read_rest(given)
