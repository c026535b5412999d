"""The kernels' NumPy forms, under the names of their pure forms. Only `forms` imports this.

A matrix is an array with one row for each of its columns. The NumPy in a browser has no BLAS,
and there large products are quicker a vector at a time.
"""

from pycore.linalg.arrays.entrywise import *  # noqa: F403
from pycore.linalg.arrays.factors import *  # noqa: F403
from pycore.linalg.arrays.kernels import *  # noqa: F403
