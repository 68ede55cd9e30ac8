"""A private service, which lasts while it has callers. They read its log to learn why it ended."""

import sys

from bootstrap.errors import AnchorlineError
from bootstrap.server.service import run_service
from bootstrap.settings import load_settings

try:
    run_service(load_settings(), "127.0.0.1", 0, ready=lambda url: None, private=True)
except AnchorlineError as error:
    print(error, file=sys.stderr)
    sys.exit(2)
