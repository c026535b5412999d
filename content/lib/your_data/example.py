"""Synthetic flats to let, saved as an agent's spreadsheet might save them."""

from functools import cache
from itertools import accumulate
from math import exp, log

import pycore

EXAMPLES = {
    "rents": "Rents",
    "leak": "Rents, with deposits",
    "drift": "Rents in a boom",
    "classes": "Let within a week?",
    "counts": "Number of enquiries",
    "survival": "Days to let",
}
FLATS = 160
DISTRICTS = {"Harbour": 150, "Old Town": 260, "Parkside": 0}
HEADER = "Flat;Listed;District;Area (m²);Rooms;Minutes to station;Lift;Photos"
LAST = {
    "leak": "Deposit;Rent",
    "classes": "Rent;Let in a week",
    "counts": "Rent;Enquiries",
    "survival": "Rent;Let (event);Days",
}


@cache
def example_text(example: str, seed: int = 0) -> str:
    random = pycore.Random(seed, "flats")
    lines = ["Flats to let (synthetic)", "", f"{HEADER};{LAST.get(example, 'Rent')}"]
    lines += [_flat(index, example, random) for index in range(FLATS)]
    return "\n".join([*lines, "", "Source: made up for this book", ""])


def new_flats() -> str:
    """Rows to predict: one that is plain, one with a gap, and one in a new district."""
    return (
        f"{HEADER};Deposit;Rent\n"
        "F-3001;02.01.2026;Harbour;62,5;3;6;yes;9;2.400 €;1.200 €\n"
        "F-3002;03.01.2026;Parkside;n/a;2;14;no;5;1.900 €;950 €\n"
        "F-3003;05.01.2026;Airport;48,0;2;21;no;11;1.700 €;850 €\n"
    )


def _euros(amount: float) -> str:
    return f"{amount:,.0f} €".replace(",", ".")


def _flat(index: int, example: str, random: pycore.Random) -> str:
    district = list(DISTRICTS)[random.below(len(DISTRICTS))]
    area = random.uniform(28, 110)
    rooms = max(1, round(area / 24 + random.normal(0, 0.5)))
    minutes, lift, photos = 2 + random.below(24), random.chance(0.4), 3 + random.below(15)
    worth = 380 + 11 * area - 9 * minutes + 60 * lift + DISTRICTS[district]
    boom = 4 * index if example == "drift" else 0
    rent = worth + boom + random.normal(0, 110)
    deposit = round(2 * rent + random.normal(0, 20), -1)
    quick = random.chance(pycore.sigmoid((worth - rent) / 60 - (minutes - 10) / 10))
    # A flat that is cheap for what it is draws enquiries, and is let, at a higher rate.
    own, rate = (
        pycore.Random(round(1000 * area), "interest"),
        exp((worth - rent) / 150 - minutes / 20),
    )
    waits = [-log(1 - own.random()) / rate for _ in range(60)]
    enquiries, days = sum(time < 3 for time in accumulate(waits)), 1 + int(14 * waits[0])
    last = {
        "counts": [_euros(rent), str(enquiries)],
        "survival": [_euros(rent), "yes" if days <= 45 else "no", str(min(days, 45))],
        "leak": [_euros(deposit), _euros(rent)],
        "classes": [_euros(rent), "yes" if quick else "no"],
    }
    cells = [
        f"F-{2001 + index}",
        f"{1 + index % 14 * 2:02}.{1 + index // 14:02}.2025",
        f"{district.lower()} " if random.chance(0.06) else district,
        "n/a" if random.chance(0.04) else f"{area:.1f}".replace(".", ","),
        *map(str, (rooms, minutes, "yes" if lift else "no", photos)),
        *last.get(example, [_euros(rent)]),
    ]
    return ";".join(cells)
