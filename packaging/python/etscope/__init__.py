"""Where an ExecuTorch model spends its time, as pandas DataFrames.

The package only drives etscope-cli, so its figures are those of the command line and the window. pandas and PyTorch
are imported where they are first needed, since the console commands import this package too.
"""

from etscope._bundle import save
from etscope._errors import Error, ProfileWarning
from etscope._options import Filters, Options
from etscope._profile import Profile, compare, open
from etscope._profiling import profile, record
from etscope._reasons import Reasons, capture_reasons
from etscope._recording import Recording

__all__ = [
    "Error",
    "Filters",
    "Options",
    "Profile",
    "ProfileWarning",
    "Reasons",
    "Recording",
    "capture_reasons",
    "compare",
    "open",
    "profile",
    "record",
    "save",
]
