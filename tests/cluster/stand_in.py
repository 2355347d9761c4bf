"""With `pytest --cluster`, each `Server` of the behaviour suite is a cluster, with a PostgreSQL database."""

from functools import cache

import product
from cluster.pods import Cluster


class ClusterProcess:
    """Stands where the one process would."""

    def __init__(self, cluster):
        self._cluster, self.returncode = cluster, None
        self._processes = [pod.process for pod in cluster.everything if pod.name != "triton"]

    def terminate(self):
        for process in self._processes:
            process.terminate()

    def kill(self):
        self._cluster.__exit__()

    def wait(self, seconds):
        self.returncode = max((process.wait(seconds) for process in self._processes), key=abs)
        self.kill()


def use_clusters(postgres, patch):
    alone = product.environment

    @cache
    def database_of(home):
        """A copy of a home gets a copy of its database."""
        home.mkdir(parents=True, exist_ok=True)
        (note := home / "database-url").touch()
        note.write_text(postgres.new_database(copy_of=note.read_text()))
        return note.read_text()

    def environment(home, **settings):
        return alone(home, **{"DAYI_DATABASE_URL": database_of(home)} | settings)

    def start(server, arguments, settings):
        if paths := [one for one in arguments if not isinstance(one, int) and one != "--grpc-port"]:
            imported = product.dayi(server.home, "import", *paths, **settings)
            assert imported.returncode == 0, imported.stderr
        cluster = Cluster(server.home, database_of(server.home), **settings).__enter__()
        said = imported.stdout + imported.stderr if paths else ""
        return cluster.gateways[0].url, ClusterProcess(cluster), lambda: said + cluster.log

    patch.setattr(product, "environment", environment)
    patch.setattr(product.Server, "_start", start)
