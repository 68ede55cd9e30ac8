"""Each module here has a `routes`, and all of them are served."""

import pkgutil
from importlib import import_module

from bootstrap.server.routing import Endpoint


def all_endpoints() -> list[Endpoint]:
    modules = [
        import_module(f"{__name__}.{found.name}") for found in pkgutil.iter_modules(__path__)
    ]
    return [endpoint for module in modules for endpoint in module.routes.endpoints]
