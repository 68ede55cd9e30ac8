"""Endpoints, declared by their types.

A handler takes the request and, optionally, `body` and `query`. Their annotations validate the
request, and the return annotation says what comes back.
"""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass, field
from typing import Any, TypeVar, get_type_hints

import msgspec
from aiohttp import web

from bootstrap.errors import AnchorlineError
from bootstrap.runs.manager import Manager

MANAGER = web.AppKey("manager", Manager)

Function = TypeVar("Function", bound=Callable[..., Awaitable[Any]])


@dataclass(frozen=True)
class Endpoint:
    method: str
    path: str
    status: int
    function: Callable[..., Awaitable[Any]]
    types: dict[str, Any]

    async def handle(self, request: web.Request) -> web.StreamResponse:
        result = await self.function(request, **await self._arguments(request))
        if isinstance(result, web.StreamResponse):
            return result
        if result is None:
            return web.Response(status=204)
        return web.json_response(body=msgspec.json.encode(result), status=self.status)

    async def _arguments(self, request: web.Request) -> dict[str, Any]:
        arguments = {}
        try:
            if "query" in self.types:
                query = dict(request.query)
                arguments["query"] = msgspec.convert(query, self.types["query"], strict=False)
            if "body" in self.types:
                data = await request.read()
                arguments["body"] = msgspec.json.decode(data, type=self.types["body"])
        except (msgspec.MsgspecError, ValueError, RecursionError) as error:
            raise AnchorlineError(
                f"The request is not valid: {error}. /openapi.json gives its form."
            ) from error
        return arguments


@dataclass
class Routes:
    endpoints: list[Endpoint] = field(default_factory=list)

    def __call__(self, method: str, path: str, status: int = 200) -> Callable[[Function], Function]:
        def register(function: Function) -> Function:
            types = get_type_hints(function, include_extras=True)
            self.endpoints.append(Endpoint(method, path, status, function, types))
            return function

        return register
