"""Writes a WebSocket's frames straight to its socket: aiohttp's sends wait for a peer that stops reading."""

import asyncio
import struct

from aiohttp import WSMsgType

_FINAL = 0x80
_TEXT = int(WSMsgType.TEXT)
_PING = int(WSMsgType.PING)
_short_header = struct.Struct("!BB").pack
_long_header = struct.Struct("!BBH").pack
_longest_header = struct.Struct("!BBQ").pack


class FrameWriter:
    """A `spit.hosting.connection.Transport`. The frames between two flushes share one system call."""

    def __init__(self, socket: asyncio.Transport) -> None:
        self._socket = socket
        self._waiting = b""

    def add_message(self, text: bytes) -> None:
        self._waiting += _frame(text, _TEXT)

    def add_ping(self, payload: bytes) -> None:
        self._waiting += _frame(payload, _PING)

    def add_pong(self, payload: bytes) -> None:
        self._waiting += _frame(payload, WSMsgType.PONG)

    def flush(self) -> int:
        frames, self._waiting = self._waiting, b""
        if not frames or self._socket.is_closing():
            return 0
        self._socket.write(frames)
        return self._socket.get_write_buffer_size()

    def close(self, code: int) -> None:
        self._waiting += _frame(code.to_bytes(2), WSMsgType.CLOSE)
        self.flush()

    def hang_up(self) -> None:
        if self._socket.is_closing() or self._socket.get_write_buffer_size():
            self._socket.abort()
        else:
            self._socket.close()


def _frame(payload: bytes, opcode: int) -> bytes:
    size = len(payload)
    if size < 126:
        return _short_header(_FINAL | opcode, size) + payload
    if size < 2**16:
        return _long_header(_FINAL | opcode, 126, size) + payload
    return _longest_header(_FINAL | opcode, 127, size) + payload
