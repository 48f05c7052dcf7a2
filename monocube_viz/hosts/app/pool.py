"""The app's kernels: a few kept warm, one for each open page, and a bound on their number."""

import asyncio
import os
import sys
from collections import deque
from collections.abc import Awaitable, Callable, Coroutine, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from jupyter_client.kernelspec import KernelSpec, KernelSpecManager
from jupyter_server.services.kernels.kernelmanager import ServerKernelManager
from traitlets import Type, default

from monocube_viz.hosts.app.attachments import References
from monocube_viz.hosts.app.client import PageClient

SPARES = 2
REFILL_DELAY = 1.0  # seconds, so that a new spare does not compete with the page being opened
CONNECT_WITHIN = 20.0  # seconds from the end of a page until its kernel is given up

ONE_THREAD = ["OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS"]


class LessonKernelSpecs(KernelSpecManager):
    """Always our kernel in this environment, whatever other kernels the machine has."""

    def get_kernel_spec(self, kernel_name: str) -> KernelSpec:
        module = "monocube_viz.hosts.app.kernel"
        argv = [sys.executable, "-P", "-m", module, "-f", "{connection_file}"]
        return KernelSpec(argv=argv, language="python", env=dict.fromkeys(ONE_THREAD, "1"))


class LessonKernel(ServerKernelManager):
    """Uses Unix sockets where there are any: kernels that start together race for TCP ports."""

    client_factory = Type(PageClient)

    @default("transport")
    def _transport(self) -> str:
        return "ipc" if os.name == "posix" else "tcp"

    def _ip_default(self) -> str:
        # The path of a socket may have only about a hundred characters.
        short = Path(self.connection_file).with_name(Path(self.connection_file).stem[-8:])
        return str(short) if self.transport == "ipc" else "127.0.0.1"


@dataclass
class Visit:
    """The life of one page's kernel."""

    kernel_id: str = ""
    references: References = field(default_factory=References)
    sockets: set[str] = field(default_factory=set)
    connected: asyncio.Event = field(default_factory=asyncio.Event)
    left: asyncio.Event = field(default_factory=asyncio.Event)


def spawn(work: Coroutine[Any, Any, Any], group: set[asyncio.Task[Any]]) -> asyncio.Task[Any]:
    task = asyncio.create_task(work)
    group.add(task)
    task.add_done_callback(group.discard)
    return task


class Pool:
    """Lends out the kernels of Voila's kernel manager."""

    def __init__(self, manager: Any, limit: int) -> None:
        self.manager = manager
        self.limit = limit
        self.pages = 0
        self.visits: dict[str, Visit] = {}
        self.spares: deque[Awaitable[str]] = deque()
        self.chores: set[asyncio.Task[Any]] = set()
        self.changes: set[asyncio.Task[Any]] = set()

    @property
    def full(self) -> bool:
        return self.pages >= self.limit

    def change(self, work: Coroutine[Any, Any, Any]) -> Awaitable[Any]:
        """Start or end a kernel. Cancelling either halfway would confuse the manager."""
        return asyncio.shield(spawn(work, self.changes))

    def start_kernel(self) -> Awaitable[str]:
        # Its own IPython folder keeps the host's start-up scripts out of a visitor's kernel.
        env = {**os.environ, "IPYTHONDIR": self.manager.connection_dir, "SERVER_SOFTWARE": "voila"}
        return self.change(self.manager.start_kernel(path="", env=env))

    async def refill(self, delay: float = 0) -> None:
        await asyncio.sleep(delay)
        while len(self.spares) < min(SPARES, self.limit - self.pages):
            self.spares.append(self.start_kernel())

    @contextmanager
    def seat(self) -> Iterator[Visit]:
        """A place for a page being sent, which is freed when the page closes or never connects."""
        self.pages += 1
        visit, patience = Visit(), 0.0
        try:
            yield visit
            patience = CONNECT_WITHIN
        finally:
            if self.limit:
                spawn(self.release(visit, patience), self.chores)
                spawn(self.refill(REFILL_DELAY if self.spares else 0), self.chores)

    async def lend(self, visit: Visit, greet: Callable[[str, Any], Awaitable[str]]) -> str:
        """Give a visit the first kernel that answers `greet`, or else raise its RuntimeError.

        Only an answer will do: a process that has been killed looks alive for a moment.
        """

        async def offer(starting: Awaitable[str]) -> str:
            visit.kernel_id = await starting
            if visit.kernel_id not in self.manager:
                raise RuntimeError("the kernel has ended")
            await greet(visit.kernel_id, self.manager.get_kernel(visit.kernel_id))
            self.visits[visit.kernel_id] = visit
            return visit.kernel_id

        while self.spares:
            with suppress(RuntimeError):
                return await offer(self.spares.popleft())
        return await offer(self.start_kernel())

    async def release(self, visit: Visit, patience: float) -> None:
        with suppress(TimeoutError):
            await asyncio.wait_for(visit.connected.wait(), patience)
            await visit.left.wait()
        self.visits.pop(visit.kernel_id, None)
        self.pages -= 1
        if visit.kernel_id in self.manager:
            await self.change(self.manager.shutdown_kernel(visit.kernel_id, now=True))
        await self.refill(REFILL_DELAY)

    async def close(self) -> None:
        self.limit = 0
        for chore in self.chores:
            chore.cancel()
        await asyncio.gather(*self.changes, return_exceptions=True)
        await self.manager.shutdown_all(now=True)
