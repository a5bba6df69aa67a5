"""A No-Limit Hold'em advisor and coach.

The public interface is `poker_advisor.api`, the three top-level scripts and the command line.
Every other module is private and may change between releases.
"""

import os

__version__ = "0.1.0"


def use_one_blas_thread() -> None:
    """For processes that have yet to import NumPy. Our matrices are small; more threads spin, and round differently."""
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
