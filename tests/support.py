"""Use the product as a user does: by its command, and over HTTP."""

import json
import subprocess
import sys
from contextlib import closing
from http.client import HTTPConnection
from pathlib import Path

ANCHORLINE = str(Path(sys.executable).with_name("anchorline"))


def command(*arguments, **options):
    return subprocess.run(
        [ANCHORLINE, *map(str, arguments)], capture_output=True, text=True, timeout=300, **options
    )


def records(*arguments):
    result = command(*arguments, "--format", "jsonl")
    assert result.returncode == 0, result.stderr
    return [json.loads(line) for line in result.stdout.splitlines()]


def mistake(*arguments, **options):
    """The message of a command that must refuse its input."""
    result = command(*arguments, **options)
    assert result.returncode == 2, result.stderr
    assert "Traceback" not in result.stderr
    return result.stderr


def http(url, method, path, body=None, headers=None):
    """The response, with its body as `data`."""
    if body is not None and not isinstance(body, bytes):
        body, headers = json.dumps(body), {"Content-Type": "application/json"} | (headers or {})
    with closing(HTTPConnection(url.removeprefix("http://"), timeout=300)) as connection:
        connection.request(method, path, body, headers or {})
        response = connection.getresponse()
        response.data = response.read()
        return response
