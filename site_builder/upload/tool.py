"""Runs git, rsync or rclone, and keeps credentials out of all that it passes on."""

import os
import re
import shutil
import subprocess
from collections import deque
from collections.abc import Callable, Iterable, Mapping
from urllib.parse import unquote

from site_builder.problems import Failure, Problem, fail

_HIDDEN = "***"
# Group 1 is what may be secret: a URL's user and password or its query, or an option of rclone's.
_CREDENTIALS = (
    re.compile(r"://(?!git@)(\S+)@"),
    re.compile(r"://[^\s?]*\?([^\s#'\"]+)"),
    re.compile(r""",\w*(?:key|secret|pass|token|auth|sas|cred|head)\w*=("[^"]*"|'[^']*'|[^,:]*)"""),
)
_SHORTEST_SECRET = 4  # a shorter one is hidden only in an address, or it would garble other words
_LAST_LINES = 6  # of a failed tool's output, that the message quotes


class ToolFailed(Failure):
    def __init__(self, problem: Problem, status: int, output: str) -> None:
        super().__init__(problem)
        self.status, self.output = status, output


class Tool:
    def __init__(self, name: str, source: str, destination: str) -> None:
        """`source` says how to get the program. `destination` may hold credentials."""
        if shutil.which(name) is None:
            raise fail("upload", f"this upload needs {name}, which is not on the PATH", source)
        self.name = name
        self.env: dict[str, str] = {}  # added to the environment of each run
        typed = [match[1] for pattern in _CREDENTIALS for match in pattern.finditer(destination)]
        parts = {*typed, *(secret.partition(":")[2] for secret in typed)}
        secrets = {form for part in parts for form in (part, unquote(part), part.strip("\"'"))}
        long_enough = (secret for secret in secrets if len(secret) >= _SHORTEST_SECRET)
        self._secrets = sorted(long_enough, key=len, reverse=True)

    def without_credentials(self, text: str) -> str:
        for secret in self._secrets:
            text = text.replace(secret, _HIDDEN)
        # The tool may also print an address from its own settings.
        for pattern in _CREDENTIALS:
            text = pattern.sub(lambda match: match[0].replace(match[1], _HIDDEN), text)
        return text

    def output(self, *arguments: str, given: str = "", env: Mapping[str, str] = {}) -> str:
        """What the tool writes to standard output. A file's name passes both ways unchanged."""
        done = subprocess.run(
            [self.name, *arguments],
            input=os.fsencode(given),
            capture_output=True,
            env={**os.environ, **self.env, **env},
        )
        self._check(done.returncode, done.stderr.decode(errors="replace").splitlines())
        return done.stdout.decode(errors="surrogateescape")

    def follow(self, *arguments: str, read: Callable[[str], str]) -> None:
        """Gives `read` each line as it comes. `read` gives back what could explain a failure."""
        remarks: deque[str] = deque(maxlen=_LAST_LINES)
        with subprocess.Popen(
            [self.name, *arguments],
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            env={**os.environ, **self.env},
            encoding="utf-8",
            errors="replace",
        ) as process:
            try:
                remarks.extend(filter(None, (read(line.rstrip()) for line in process.stdout or ())))
            except BaseException:
                process.terminate()
                raise
        self._check(process.returncode, remarks)

    def _check(self, status: int, lines: Iterable[str]) -> None:
        if status:
            said = [self.without_credentials(line) for line in lines if line.strip()]
            cause = f"the upload did not finish, as {self.name} ended with status {status}"
            remedy = "the site is built, so mend the cause and run the same `publish` again"
            quoted = "\n".join(f"  {line}" for line in said[-_LAST_LINES:])
            problem = Problem("fatal", "upload", cause, remedy, paste=quoted)
            raise ToolFailed(problem, status, "\n".join(said))
