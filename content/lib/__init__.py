"""The book's code. Each chapter has a package, and the modules beside those serve several.

In a package, `pictures` and `studies` run only when the book is built.
"""

import warnings

from pycore import FitWarning

# Sims and studies go looking for fits that have no answer, and each says so in its own words.
warnings.filterwarnings("ignore", category=FitWarning, module=r"sim:|lib\.")
