"""Speed and playing strength, each measured beside a peer."""

import os

# As in the command line, work is spread over processes and never over BLAS's threads.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
