import sys

from bootstrap.errors import AnchorlineError
from bootstrap.settings import load_settings
from workers.worker import work

try:
    work(load_settings())
except AnchorlineError as error:
    print(f"Error: {error}", file=sys.stderr)
    sys.exit(2)
