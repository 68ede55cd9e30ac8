"""The OpenAPI document, made from the same annotations that validate requests."""

import inspect
import re
from collections.abc import Sequence
from importlib.metadata import version
from types import GenericAlias, NoneType
from typing import Any, get_args, get_origin

import msgspec
from aiohttp import web

from bootstrap.server.problems import Problem
from bootstrap.server.routing import Endpoint, Page

Json = dict[str, Any]

_PAGE_HEADERS = {
    "X-Total-Count": {"description": "How many there are in all.", "schema": {"type": "integer"}},
    "Link": {"description": "The next page, if there is one.", "schema": {"type": "string"}},
}


class _Schemas:
    """Those of all the endpoints' types, made together so that their names do not clash."""

    def __init__(self, endpoints: Sequence[Endpoint]) -> None:
        hints = [_payload(hint) for e in endpoints for hint in e.types.values()]
        types = [Problem, *(hint for hint in hints if not _is_aiohttp(hint))]
        schemas, self.components = msgspec.json.schema_components(
            types, ref_template="#/components/schemas/{name}"
        )
        self.of = dict(zip(types, schemas, strict=True))

    def fields(self, struct: Any) -> Json:
        schema: Json = self.components[self.of[struct]["$ref"].rpartition("/")[2]]
        return schema


def document(endpoints: Sequence[Endpoint]) -> Json:
    schemas = _Schemas(endpoints)
    paths: dict[str, Json] = {}
    for endpoint in endpoints:
        paths.setdefault(endpoint.path, {})[endpoint.method.lower()] = _operation(endpoint, schemas)
    return {
        "openapi": "3.1.0",
        "info": {"title": "Anchorline", "version": version("anchorline")},
        "paths": paths,
        "security": [{}, {"token": []}],
        "components": {
            "schemas": schemas.components,
            "securitySchemes": {"token": {"type": "http", "scheme": "bearer"}},
        },
    }


def _operation(endpoint: Endpoint, schemas: _Schemas) -> Json:
    summary, _, description = (inspect.getdoc(endpoint.function) or "").partition("\n\n")
    failure = {"application/problem+json": {"schema": schemas.of[Problem]}}
    operation = {
        "operationId": endpoint.function.__name__,
        "tags": [endpoint.function.__module__.rpartition(".")[2]],
        "summary": summary,
        "description": description,
        "parameters": _path_parameters(endpoint) + _query_parameters(endpoint, schemas),
        "requestBody": _request_body(endpoint, schemas),
        "responses": {
            str(endpoint.status): {"description": "Success."} | _success(endpoint, schemas),
            "4XX": {"description": "A mistake, with its cause and remedy.", "content": failure},
            "503": {"description": "Something outside is down or full.", "content": failure},
        },
    }
    return {name: value for name, value in operation.items() if value}


def _path_parameters(endpoint: Endpoint) -> list[Json]:
    return [
        {"name": name, "in": "path", "required": True, "schema": {"type": "string", "minLength": 1}}
        for name in re.findall(r"\{(\w+)\}", endpoint.path)
    ]


def _query_parameters(endpoint: Endpoint, schemas: _Schemas) -> list[Json]:
    if "query" not in endpoint.types:
        return []
    query = schemas.fields(endpoint.types["query"])
    return [
        {
            "name": name,
            "in": "query",
            "required": name in query["required"],
            "schema": _given(field),
        }
        for name, field in query["properties"].items()
    ]


def _given(field: Json) -> Json:
    """A query has no null: its parameter is left out instead."""
    choices = [choice for choice in field.get("anyOf", ()) if choice != {"type": "null"}]
    return choices[0] if len(choices) == 1 else field


def _request_body(endpoint: Endpoint, schemas: _Schemas) -> Json | None:
    if endpoint.takes:
        return {"content": {endpoint.takes: {"schema": {"type": "string", "format": "binary"}}}}
    if "body" not in endpoint.types:
        return None
    content = {"application/json": {"schema": schemas.of[endpoint.types["body"]]}}
    return {"required": True, "content": content}


def _success(endpoint: Endpoint, schemas: _Schemas) -> Json:
    result = endpoint.types["return"]
    if result is NoneType:
        return {}
    if _is_aiohttp(result):
        return {"content": {media.partition(";")[0]: {} for media in endpoint.gives or ["*/*"]}}
    headers = {"headers": _PAGE_HEADERS} if get_origin(result) is Page else {}
    return {"content": {"application/json": {"schema": schemas.of[_payload(result)]}}} | headers


def _payload(hint: Any) -> Any:
    return GenericAlias(list, get_args(hint)) if get_origin(hint) is Page else hint


def _is_aiohttp(hint: Any) -> bool:
    return isinstance(hint, type) and issubclass(hint, web.BaseRequest | web.StreamResponse)
