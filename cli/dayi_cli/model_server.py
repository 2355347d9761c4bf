"""Moves a process's networks to Triton, when the settings name one."""

from functools import partial

from dayi_runtime.apis import KnowledgeApi
from dayi_runtime.settings import Settings


class ModelServer:
    def __init__(self, settings: Settings) -> None:
        self._triton = None
        if settings.triton_url:  # Otherwise tritonclient is not imported.
            from dayi_services.triton.replicas import Replicas
            from dayi_services.triton.repository import Repository

            self._triton = Repository(settings), Replicas(settings)

    def take_networks(self) -> None:
        """All that this process opens from now on."""
        if self._triton:
            from dayi_models.runtime import open_networks_with
            from dayi_services.triton.network import TritonNetwork

            open_networks_with(partial(TritonNetwork, *self._triton))

    def is_ready(self) -> bool:
        return not self._triton or self._triton[1].are_any_ready()

    async def sweep(self, knowledge: KnowledgeApi) -> None:
        if self._triton:
            from dayi_services.triton.sweeping import sweep

            await sweep(knowledge, *self._triton)
