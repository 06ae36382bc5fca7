"""The finished tasks of a long run, kept in a JSON file. docs/claims.md specifies the format."""

import hashlib
import json
from pathlib import Path
from time import monotonic
from typing import Any

from exactgeom.core.errors import InputError
from exactgeom.core.files import PathLike, write_atomically

FORMAT = "exactgeom-checkpoint"
VERSION = 1

_SAVE_SECONDS = 1.0
_WORK_PER_SAVE = 100  # a large checkpoint is saved less often, to cost 1% of the time at most


def digest(value: object) -> str:
    """The SHA-256 of a JSON value, written compactly with sorted keys."""
    text = json.dumps(value, sort_keys=True, separators=(",", ":"))
    return hashlib.sha256(text.encode()).hexdigest()


class Checkpoint:
    """Results by part and task number. With no path, nothing is kept."""

    def __init__(self, path: PathLike | None, run: object) -> None:
        self._path = path
        self._run = json.loads(json.dumps(run))
        self._results: dict[str, dict[str, Any]] = {}
        self._unsaved = True
        self._next_save = 0.0
        if path is not None and Path(path).exists():
            self._results = _load(Path(path), self._run)
        self.save()  # a path that cannot be written is refused before any work

    def finished(self, part: str) -> dict[int, Any]:
        """The results of a part, by task number."""
        return {int(number): result for number, result in self._results.get(part, {}).items()}

    def record(self, part: str, number: int, result: Any) -> None:
        """Keep a result, and save if it is time to."""
        if self._path is not None:
            self._results.setdefault(part, {})[str(number)] = result
            self._unsaved = True
            if monotonic() >= self._next_save:
                self.save()

    def save(self) -> None:
        """Write the file atomically, if there is anything new."""
        if self._path is None or not self._unsaved:
            return
        start = monotonic()
        content = {
            "format": FORMAT,
            "version": VERSION,
            "run": self._run,
            "sha256": digest(self._results),
            "results": self._results,
        }
        write_atomically(self._path, json.dumps(content, separators=(",", ":")) + "\n")
        self._unsaved = False
        if self._results:
            self._next_save = start + max(_SAVE_SECONDS, _WORK_PER_SAVE * (monotonic() - start))


def _load(path: Path, run: object) -> dict[str, dict[str, Any]]:
    def refusal(cause: str) -> InputError:
        return InputError(f"cannot resume from {path}: {cause}; name another file or delete it")

    if not path.is_file():
        raise InputError(f"cannot keep a checkpoint at {path}: it is not a file")
    try:
        content = json.loads(path.read_bytes())
    except OSError as error:
        raise InputError(f"cannot read {path}: {error.strerror}") from None
    except (ValueError, RecursionError):
        raise refusal("it is not JSON") from None
    if not isinstance(content, dict) or content.get("format") != FORMAT:
        raise refusal("it is not a checkpoint")
    if content.get("version") != VERSION:
        raise refusal(f"this release reads version {VERSION} only")
    if content.get("run") != run:
        raise refusal(f"it belongs to a different run{_difference(content.get('run'), run)}")
    results = content.get("results")
    if not isinstance(results, dict) or content.get("sha256") != digest(results):
        raise refusal("its results do not match their checksum")
    return results


def _difference(saved: object, run: object) -> str:
    """Where two descriptions of a run first differ."""
    keys = []
    while isinstance(saved, dict) and isinstance(run, dict):
        key = next(key for key in [*run, *saved] if saved.get(key, ...) != run.get(key, ...))
        keys.append(key)
        saved, run = saved.get(key), run.get(key)
    return f" (they differ at {'/'.join(keys)})" if keys else ""
