"""Child processes that never outlive their parent."""

import os
import signal
import subprocess
import sys
from collections.abc import Mapping, Sequence
from contextlib import suppress
from typing import IO

# The child's standard input is a pipe from us. However we die, the pipe closes, and a watcher
# in the child's own process group ends that group.
_TETHER = 'exec 3<&0; (read -r _ <&3; kill -9 0) >/dev/null 2>&1 & exec "$@" </dev/null 3<&-'
_GRACE_SECONDS = 10


class Child:
    def __init__(
        self,
        command: Sequence[str],
        environment: Mapping[str, str] | None = None,
        output: IO[bytes] | None = None,
    ) -> None:
        self.process = subprocess.Popen(
            ["sh", "-c", _TETHER, "sh", *command],
            env={**os.environ, **(environment or {})},
            stdin=subprocess.PIPE,
            stdout=output or subprocess.DEVNULL,
            stderr=output,
            start_new_session=True,
        )

    @property
    def alive(self) -> bool:
        return self.process.poll() is None

    def stop(self, sent: signal.Signals = signal.SIGKILL) -> None:
        """Workers and Redis hold nothing worth saving, so by default they get no time to."""
        self.process.send_signal(sent)
        with suppress(subprocess.TimeoutExpired):
            self.process.wait(_GRACE_SECONDS)
        self.process.communicate()


def python_module(name: str) -> list[str]:
    """`-P` keeps a user's own workers.py, in the current folder, from hiding ours."""
    return [sys.executable, "-P", "-m", name]
