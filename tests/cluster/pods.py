"""Starts what the rendered manifests describe, as processes.

Each pod gets a loopback address of its own, so it keeps its commands, variables and ports. This stands in for the
kubelet and the cluster's DNS, and for nothing else.
"""

import os
import re
import subprocess
import tempfile
import time
from functools import cache
from itertools import count
from pathlib import Path

import yaml

from cluster.servers import ROOT, TOOLS, kill_family, triton_command
from product import DAYI, KEY, Client, environment, eventually

NAME = "app.kubernetes.io/name"
TRITON_KEY = "test-triton-key"

_numbers = count()


@cache
def rendered(overlay, *components):
    """By kind and name."""
    with tempfile.TemporaryDirectory() as folder:

        def path(*parts):
            return os.path.relpath(ROOT.joinpath("deploy", *parts), folder)

        own = {"resources": [path("overlays", overlay)], "components": [path("components", one) for one in components]}
        Path(folder, "kustomization.yaml").write_text(yaml.dump(own | {"namespace": "dayi"}))
        text = subprocess.check_output([TOOLS / "kubectl", "kustomize", folder], text=True)
    return {(item["kind"], item["metadata"]["name"]): item for item in yaml.safe_load_all(text)}


class Pod:
    def __init__(self, cluster, name, spec):
        number = next(_numbers)
        self.address = f"127.{os.getpid() % 250 + 1}.{number // 250}.{number % 250 + 1}"
        self._cluster, self.name, self._spec, self.process = cluster, name, spec, None
        [self._container] = spec["containers"]
        self.ports = {port["name"]: port["containerPort"] for port in self._container.get("ports", ())}
        self.log = cluster.home.with_name(f"{cluster.home.name}-{name}-{number}.log")

    def start(self):
        for container in self._spec.get("initContainers", ()):
            assert self._run(container).wait() == 0
        self.process = self._run(self._container)
        return self

    def kill(self):
        kill_family(self.process)

    def client(self, port="http"):
        return Client(f"http://{self.address}:{self.ports[port]}")

    def passes(self, probe="readinessProbe"):
        assert self.process.poll() is None, self.log.read_text()
        request = self._container[probe]["httpGet"]
        try:
            return self.client(request["port"]).call("GET", request["path"], key=None)[0] == 200
        except OSError:
            return False

    def _run(self, container):
        variables = self._cluster.variables(container)
        mounts = tuple(mount["mountPath"] for mount in container["volumeMounts"])

        def local(text):
            text = re.sub(r"\$\((\w+)\)", lambda found: variables[found[1]], text).replace(
                "=0.0.0.0", f"={self.address}"
            )
            for path, here in self._cluster.folders.items():
                if path in text:
                    assert path.startswith(mounts) or self.name == "gateway", f"{self.name} has no volume for {path}."
                    return text.replace(path, str(here), 1)
            return text

        command, own = container.get("command", [DAYI]), environment(self._cluster.home)
        own = {name: value for name, value in own.items() if not name.startswith("DAYI_")}
        if command == ["tritonserver"]:
            command, own = triton_command(self.address)
        own |= {name: local(value) for name, value in variables.items()} | self._cluster.settings
        arguments = [local(str(word)) for word in (*command, *container.get("args", ()))]
        with self.log.open("a") as log:
            return subprocess.Popen(arguments, env=own, stdout=log, stderr=log, start_new_session=True)


class Cluster:
    def __init__(self, home, database_url, replicas=1, overlay="gpu", tls=None, **settings):
        self.home, self.database_url = home, database_url
        self._manifests = rendered(overlay, *["tls"] * bool(tls))
        self._secret = {"admin-key": KEY, "triton-key": TRITON_KEY, "database-url": database_url}
        self.folders = {"/data/home": home, "/tmp/home": home, "/tls": tls}
        self.settings = {"DAYI_TRITON_BACKEND": "python", "DAYI_RATE_LIMIT": "0"} | settings
        self.pods = {
            name: [Pod(self, name, item["spec"]["template"]["spec"]) for _ in range(replicas)]
            for (kind, name), item in self._manifests.items()
            if kind == "Deployment"
        }
        self.everything = [pod for pods in self.pods.values() for pod in pods]
        self.gateways = [pod.client() for pod in self.pods["gateway"]]

    def __enter__(self):
        try:
            job = Pod(self, "migration", self._manifests["Job", "migration"]["spec"]["template"]["spec"]).start()
            assert job.process.wait() == 0, job.log.read_text()
            self.start(*self.everything)
        except BaseException:
            self.__exit__()
            raise
        return self

    def __exit__(self, *_):
        for pod in self.everything:
            if pod.process:
                pod.kill()
        for leftover in Path("/dev/shm").glob(f"*dayi_127.{os.getpid() % 250 + 1}.*"):
            if any(f"_{pod.address}_" in leftover.name for pod in self.everything):
                leftover.unlink(missing_ok=True)

    def start(self, *pods):
        for pod in pods:
            pod.start()
        eventually(lambda: time.sleep(0.2) or [pod for pod in pods if not pod.passes()] == [], 240)

    @property
    def log(self):
        return "".join(pod.log.read_text() for pod in self.everything if pod.name != "triton")

    def variables(self, container):
        found = {}
        for source in container.get("envFrom", ()):
            found |= self._manifests["ConfigMap", source["configMapRef"]["name"]]["data"]
        for one in container.get("env", ()):
            found[one["name"]] = one.get("value") or self._secret[one["valueFrom"]["secretKeyRef"]["key"]]
        return {name: self._looked_up(value) for name, value in found.items()}

    def _looked_up(self, value):
        name, _, port = value.partition(":")
        if not (service := self._manifests.get(("Service", name))):
            return value
        # A headless Service maps no ports, so the caller's must be the pod's.
        [exposed], pods = service["spec"]["ports"], self.pods[service["spec"]["selector"][NAME]]
        assert service["spec"]["clusterIP"] == "None" and int(port) == pods[0].ports[exposed["targetPort"]]
        return ",".join(f"{pod.address}:{port}" for pod in pods)
