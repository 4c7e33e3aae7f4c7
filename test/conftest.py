"""What holds for every test."""

import os
import sys

from hypothesis import settings

from wheelchair_core import telemetry

# As in the product, and before NumPy loads.
os.environ["OPENBLAS_NUM_THREADS"] = os.environ["OMP_NUM_THREADS"] = "1"
telemetry.switch_off()
# The tests start Python hundreds of times, and must not compile the libraries each time.
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
sys.dont_write_bytecode = False

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")
