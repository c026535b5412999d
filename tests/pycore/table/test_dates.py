"""Dates in their common spellings, as day numbers."""

import datetime

import pytest

import pycore
from pycore.table.recode import as_days

DAYS = [datetime.datetime(1999, 12, 5, 15, 30) + datetime.timedelta(41 * k) for k in range(30)]


def numbers(cells):
    return as_days(pycore.read_table("on\tx\n" + "".join(f"{c}\t1\n" for c in cells))["on"]).values


@pytest.mark.parametrize(
    "form",
    [
        "%Y-%m-%d",
        "%Y/%m/%d",
        "%d.%m.%y",
        "%m/%d/%Y",
        "%d-%b-%y",
        "%A, %d %B %Y",
        "%b %d, %Y",
        "%Y%m%d",
    ],
)
def test_a_day_is_numbered_as_in_a_spreadsheet(form):
    expected = [(day - datetime.datetime(1899, 12, 30)).days for day in DAYS]
    assert numbers(f"{day:{form}}" for day in DAYS) == expected


@pytest.mark.parametrize("form", ["%Y-%m-%dT%H:%M:%SZ", "%m/%d/%Y %I:%M %p"])
def test_a_time_is_a_fraction_of_its_day(form):
    assert numbers(f"{day:{form}}" for day in DAYS)[0] == pytest.approx(36499 + 15.5 / 24)


@pytest.mark.parametrize("form", ["%b-%y", "%Y-%m", "%m/%Y", "%B %Y", "%Y-W%W"])
def test_months_and_weeks_keep_their_order(form):
    found = numbers(f"{day:{form}}" for day in DAYS)
    assert found == sorted(set(found))


def test_dates_that_read_both_ways_in_no_order_are_refused():
    with pytest.raises(pycore.InputError, match="whether the day or the month comes first"):
        numbers(["03/01/2024", "01/02/2024", "05/03/2024", "02/01/2024"])
