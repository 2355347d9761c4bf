"""Triton's replicas. Each loads models for itself, so each is spoken to by its own address."""

import logging
import threading
import time
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor, wait
from contextlib import AbstractContextManager, suppress
from itertools import count
from typing import Any

from tritonclient.grpc import InferenceServerClient, InferenceServerException

from dayi_runtime import tls, tracing
from dayi_runtime.addresses import CHANNEL_OPTIONS, resolve
from dayi_runtime.errors import unavailable
from dayi_runtime.settings import Settings

_INFER_SECONDS = 30
_LOAD_SECONDS = 120
_RELOAD_SECONDS = 1  # between tries at a model that would not load
_CHECK_SECONDS, _CHECK_TIMEOUT = 1, 3

# Puts a model in the repository if it has been swept away, and keeps it there for a while.
InPlace = Callable[[], AbstractContextManager[object]]

_log = logging.getLogger(__name__)


class _Replica:
    def __init__(self, address: str, settings: Settings) -> None:
        self.address, self.is_ready = address, False
        folder, key = settings.tls_folder, settings.triton_key
        self.client = InferenceServerClient(
            address,
            creds=folder and tls.client_credentials(folder),
            channel_args=CHANNEL_OPTIONS + (tls.CLIENT_OPTIONS if folder else []),
        )
        # What Triton's --grpc-restricted-protocol asks for.
        self.headers = {"triton-grpc-protocol-dayi-key": key.get_secret_value()} if key else {}
        self.loading: dict[str, Future[None]] = {}

    def check(self) -> None:
        try:
            # By default, Triton says that it is not "ready" while any one model loads or has failed.
            is_ready = self.client.is_server_live(self.headers, client_timeout=_CHECK_TIMEOUT)
        except InferenceServerException:
            is_ready = False
        if self.is_ready and not is_ready:
            _log.warning("Triton at %s is not ready.", self.address)
        self.is_ready = is_ready

    def has(self, model: str) -> bool:
        return bool(self.client.is_model_ready(model, headers=self.headers, client_timeout=_CHECK_TIMEOUT))

    def is_loading(self, model: str) -> bool:
        return (load := self.loading.get(model)) is not None and not load.done()

    def infer(self, model: str, inputs: list[Any]) -> Any:
        return self.client.infer(model, inputs, headers=self.headers | tracing.headers(), client_timeout=_INFER_SECONDS)


class Replicas:
    """Any number of threads may use it."""

    def __init__(self, settings: Settings) -> None:
        self._settings, self._turn, self._lock = settings, count(), threading.Lock()
        self._known: dict[str, _Replica] = {}
        self._loaders = ThreadPoolExecutor(16, "triton")
        self._look()
        threading.Thread(target=self._keep_looking, daemon=True).start()

    def are_any_ready(self) -> bool:
        return bool(self._ready())

    def load(self, model: str, in_place: InPlace) -> None:
        """On every replica that is up. Any other is given the model when it first turns out to lack it."""
        wait([self._load(replica, model, in_place) for replica in self._ready()])

    def has_run(self, model: str, seconds: float) -> bool:
        """In the last so many, on any replica."""
        for replica in self._ready():
            with suppress(InferenceServerException):
                found = replica.client.get_inference_statistics(
                    model, headers=replica.headers, client_timeout=_CHECK_TIMEOUT
                )
                if any(one.last_inference / 1000 > time.time() - seconds for one in found.model_stats):
                    return True
        return False

    def unload(self, model: str) -> None:
        for replica in self._ready():
            with suppress(InferenceServerException):  # One that has gone will not come back with it.
                replica.client.unload_model(model, replica.headers, client_timeout=_LOAD_SECONDS)

    def infer(self, model: str, inputs: list[Any], in_place: InPlace) -> Any:
        """A call waits for a load only if no replica has the model."""
        ready = self._ready()
        first, loads = next(self._turn) % max(1, len(ready)), []
        for replica in ready[first:] + ready[:first]:
            if not replica.is_loading(model):
                with suppress(InferenceServerException):
                    return replica.infer(model, inputs)
            loads.append((replica, self._load(replica, model, in_place)))
        for replica, load in loads:
            wait([load], _INFER_SECONDS)
            try:
                return replica.infer(model, inputs)
            except InferenceServerException as error:
                _log.warning("Triton at %s cannot run %s: %s", replica.address, model, error.message())
        raise unavailable("The model server cannot be reached, or cannot run the model.")

    def _load(self, replica: _Replica, model: str, in_place: InPlace) -> Future[None]:
        def load() -> None:
            try:
                with in_place():
                    if not replica.has(model):  # Triton would load it afresh for each service that asks.
                        replica.client.load_model(model, replica.headers, client_timeout=_LOAD_SECONDS)
            except (InferenceServerException, OSError) as error:
                _log.warning("Triton at %s did not load %s: %s", replica.address, model, error)
                replica.check()
                time.sleep(_RELOAD_SECONDS * replica.is_ready)

        with self._lock:
            if not replica.is_loading(model):
                replica.loading = {name: one for name, one in replica.loading.items() if not one.done()}
                replica.loading[model] = self._loaders.submit(load)
            return replica.loading[model]

    def _ready(self) -> list[_Replica]:
        return [replica for replica in self._known.values() if replica.is_ready]

    def _keep_looking(self) -> None:
        while True:
            time.sleep(_CHECK_SECONDS)
            self._look()

    def _look(self) -> None:
        addresses = resolve(self._settings.triton_url or "")
        # One that still answers is kept, since the name server may be what has failed.
        known = {
            replica.address: replica
            for replica in self._known.values()
            if replica.is_ready or replica.address in addresses
        }
        known |= {address: _Replica(address, self._settings) for address in addresses if address not in known}
        for replica in known.values():
            replica.check()
        self._known = known
