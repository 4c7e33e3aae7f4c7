"""What holds for every test."""

import os

from hypothesis import settings

from wheelchair_core import telemetry

# As in the product, and before NumPy loads.
os.environ["OPENBLAS_NUM_THREADS"] = os.environ["OMP_NUM_THREADS"] = "1"
telemetry.switch_off()

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")
