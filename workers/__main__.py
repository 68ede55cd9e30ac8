import sys

from bootstrap.errors import AnchorlineError
from bootstrap.logs import start_logging
from bootstrap.settings import load_settings
from workers.worker import work

try:
    settings = load_settings()
    start_logging(settings)
    work(settings)
except AnchorlineError as error:
    print(f"Error: {error}", file=sys.stderr)
    sys.exit(2)
