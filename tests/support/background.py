"""An event loop in a thread, so that synchronous tests can run servers."""

import asyncio
import threading

from spit.server.app import new_event_loop


class Background:
    """A context manager that keeps a subclass's asynchronous `serving()` open in a thread of its own."""

    def __enter__(self):
        self._loop = new_event_loop()
        self._thread = threading.Thread(target=self._loop.run_forever, daemon=True)
        self._thread.start()
        self._serving = self.serving()
        try:
            self._wait_for(self._serving.__aenter__())
        except BaseException:
            self._stop()
            raise
        return self

    def __exit__(self, *_):
        try:
            self._wait_for(self._serving.__aexit__(None, None, None))
        finally:
            self._stop()

    def call(self, function, *arguments):
        """Call a function in the thread, and return its result."""

        async def run():
            return function(*arguments)

        return self._wait_for(run())

    def _wait_for(self, coroutine):
        return asyncio.run_coroutine_threadsafe(coroutine, self._loop).result(60)

    def _stop(self):
        self._loop.call_soon_threadsafe(self._loop.stop)
        self._thread.join(60)
        self._loop.close()
