import os

# The tests run side by side, and threads only slow their small matrices down.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
