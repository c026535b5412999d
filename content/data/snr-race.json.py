"""Print the results of every race. This is too much work for a browser."""

import json

from threadpoolctl import threadpool_limits

from lib.subsets.race_entrants import CORRELATIONS, REAL
from lib.subsets.race_study import summary

with threadpool_limits(1):  # on matrices this small, threads only wait for each other
    print(json.dumps({k: {r: summary(int(k), float(r)) for r in CORRELATIONS} for k in REAL}))
