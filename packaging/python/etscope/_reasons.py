"""Keeps what partitioners say about the nodes that they turn down. ExecuTorch only logs it, and saves none of it."""

from __future__ import annotations

import json
import logging
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    import torch

LIST_FILE = "refusals.json"
LOG_FILE = "partitioner.log"

_XNNPACK_LOGGER = "executorch.backends.xnnpack.partition.config"
# Vulkan's partitioner writes to the root logger, and Arm's takes its level from there.
_NEEDED_LEVELS = {"root": logging.INFO, _XNNPACK_LOGGER: logging.DEBUG}


class Reasons:
    """What `capture_reasons` has collected, for `save`."""

    def __init__(self) -> None:
        self._refusals: dict[str, None] = {}
        self._lines: list[str] = []

    def add(self, backend: str, node: torch.fx.Node, message: str) -> None:
        """Notes a refusal of your own partitioner. `backend` is its id, as in `XnnpackBackend`."""
        modules = list((node.meta.get("nn_module_stack") or {}).values())
        refusal = {
            "backend": backend,
            "op": getattr(node.target, "__name__", str(node.target)),
            "node": node.name,
            "handle": node.meta.get("debug_handle"),
            "module": modules[-1][0] if modules else "",
            "message": message,
        }
        self._refusals[json.dumps(refusal)] = None

    def _take(self, record: logging.LogRecord) -> None:
        node = getattr(record.msg, "node", None)
        if record.name.startswith(_XNNPACK_LOGGER) and node is not None:
            # The message is one object for all nodes, so it must be read now.
            self.add("XnnpackBackend", node, str(getattr(record.msg, "reason", "")) or "no reason was given")
        elif _is_from_partitioner(record):
            self._lines.append(record.getMessage())

    def _write(self, folder: Path) -> None:
        if self._refusals:
            items = ",\n".join(self._refusals)
            (folder / LIST_FILE).write_text(f'{{"etscope_refusals": 1, "refusals": [\n{items}\n]}}\n')
        if self._lines:
            (folder / LOG_FILE).write_text("\n".join(self._lines) + "\n", encoding="utf-8", errors="replace")


@contextmanager
def capture_reasons() -> Iterator[Reasons]:
    """Collects the reasons that partitioners log within the block. Your own logging shows no more and no less."""
    reasons = Reasons()
    loggers = [logging.getLogger(name) for name in _NEEDED_LEVELS]
    earlier = {logger.name: logger.level for logger in loggers}
    make_record = logging.getLogRecordFactory()

    # A handler on the root logger would turn off logging's defaults and `basicConfig`.
    def make_and_take(*args: Any, **kwargs: Any) -> logging.LogRecord:
        record = make_record(*args, **kwargs)
        # `makeLogRecord` starts from a record without a name.
        if record.name is not None:
            reasons._take(record)
            if record.levelno < _level_before(record.name, earlier):
                record.levelno = logging.NOTSET - 1  # Below every handler's level.
        return record

    logging.setLogRecordFactory(make_and_take)
    for logger in loggers:
        logger.setLevel(min(logger.getEffectiveLevel(), _NEEDED_LEVELS[logger.name]))
    try:
        yield reasons
    finally:
        logging.setLogRecordFactory(make_record)
        for logger in loggers:
            logger.setLevel(earlier[logger.name])


def _is_from_partitioner(record: logging.LogRecord) -> bool:
    """Nothing else that the process logs belongs in a bundle, which may be sent to others."""
    path = Path(record.pathname)
    return record.levelno >= logging.INFO and "backends" in path.parts and path.name.endswith("partitioner.py")


def _level_before(name: str, earlier: dict[str, int]) -> int:
    logger: logging.Logger | None = logging.getLogger(name)
    while logger:
        if level := earlier.get(logger.name, logger.level):
            return level
        logger = logger.parent
    return logging.NOTSET
