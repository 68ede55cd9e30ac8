"""The parser and the verifier. Only workers load them."""

import os

# oneDNN compiles half a megabyte of code for each number of rows, and would keep 1,024 of them.
for _capacity in ("ONEDNN_PRIMITIVE_CACHE_CAPACITY", "LRU_CACHE_CAPACITY"):
    os.environ.setdefault(_capacity, "16")
