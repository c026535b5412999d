"""What the book's sims and chapters share."""

import warnings

from pycore import FitWarning

# Sims and studies go looking for fits that have no answer, and each says so in its own words.
warnings.filterwarnings("ignore", category=FitWarning, module=r"sim:|lib\.")
