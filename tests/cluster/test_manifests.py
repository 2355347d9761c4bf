import json
import os
import subprocess

import pytest
import yaml

from cluster.pods import NAME, rendered
from cluster.servers import ROOT, TOOLS
from product import eventually, free_port

pytestmark = pytest.mark.cluster

CALLS = {
    "gateway": "knowledge classifier matcher reader similarity summarizer experts",
    "summarizer": "knowledge experts triton",
    **dict.fromkeys("classifier matcher reader similarity experts trainer".split(), "knowledge triton"),
}


@pytest.fixture(scope="module")
def kubectl(tmp_path_factory):
    folder = tmp_path_factory.mktemp("kubernetes")
    store, peers, port = (f"http://127.0.0.1:{free_port()}", f"http://127.0.0.1:{free_port()}", free_port())
    subprocess.run([TOOLS / "openssl", "genrsa", "-out", folder / "sa.key"], check=True, capture_output=True)
    (folder / "tokens.csv").write_text("token,tester,1,system:masters\n")
    (folder / "config").touch()
    commands = (
        f"etcd --listen-client-urls={store} --advertise-client-urls={store} --listen-peer-urls={peers}",
        f"kube-apiserver --etcd-servers={store} --bind-address=127.0.0.1 --advertise-address=127.0.0.1 "
        f"--secure-port={port} --endpoint-reconciler-type=none --cert-dir=certs --token-auth-file=tokens.csv "
        "--authorization-mode=RBAC --service-account-key-file=sa.key --service-account-signing-key-file=sa.key "
        "--service-account-issuer=https://127.0.0.1 --service-cluster-ip-range=10.96.0.0/24 "
        "--disable-admission-plugins=ServiceAccount",
    )
    servers = [subprocess.Popen(f"{TOOLS}/{one}".split(), cwd=folder, stderr=subprocess.DEVNULL) for one in commands]

    def run(*arguments, items=()):
        access = f"--server=https://127.0.0.1:{port} --token=token --certificate-authority=certs/apiserver.crt"
        command = [TOOLS / "kubectl", "--kubeconfig=config", "--cache-dir=cache", *access.split(), *arguments]
        return subprocess.run(command, input=yaml.dump_all(items), cwd=folder, capture_output=True, text=True)

    try:
        eventually(lambda: run("get", "--raw", "/readyz").returncode == 0)
        assert run("apply", "-f", "-", items=[rendered("cpu")["Namespace", "dayi"]]).returncode == 0
        yield lambda items: run("apply", "--dry-run=server", "--warnings-as-errors", "-f", "-", items=items)
    finally:
        for server in servers:
            server.kill()
            server.wait()


@pytest.mark.parametrize("parts", [("cpu",), ("gpu",), ("gpu", "tls", "postgresql")], ids="+".join)
def test_the_api_server_takes_them_under_the_restricted_standard(kubectl, parts):
    applied = kubectl(list(rendered(*parts).values()))
    assert applied.returncode == 0, applied.stderr
    assert applied.stdout.count("(server dry run)") == len(rendered(*parts))


def test_it_would_refuse_a_pod_that_runs_as_root(kubectl):
    gateway = json.loads(json.dumps(rendered("cpu")["Deployment", "gateway"]))
    gateway["spec"]["template"]["spec"]["securityContext"]["runAsUser"] = 0
    refused = kubectl([gateway])
    assert refused.returncode and "restricted" in refused.stderr


def test_the_network_policies_allow_the_calls_that_services_make_and_no_others():
    allowed = {
        (caller, policy["spec"]["podSelector"]["matchLabels"][NAME])
        for (kind, name), policy in rendered("gpu").items()
        if kind == "NetworkPolicy" and name not in ("gateway", "metrics")
        for caller in policy["spec"]["ingress"][0]["from"][0]["podSelector"]["matchExpressions"][0]["values"]
    }
    assert allowed == {(caller, callee) for caller, callees in CALLS.items() for callee in callees.split()}


@pytest.mark.parametrize(("overlay", "expected"), [("cpu", set()), ("gpu", {"triton", "similarity"})])
def test_only_triton_and_the_index_ask_for_gpus(overlay, expected):
    assert {name for (_, name), item in rendered(overlay).items() if "nvidia.com/gpu: 1" in yaml.dump(item)} == expected


def test_compose_runs_the_same_services_at_the_same_addresses():
    variables = os.environ | {"DAYI_ADMIN_KEY": "key", "POSTGRES_PASSWORD": "password"}
    command = [TOOLS / "docker-compose", "-f", ROOT / "deploy/compose.yaml", "config", "--format=json"]
    services = json.loads(subprocess.check_output(command, env=variables))["services"]
    del services["postgresql"]
    assert {name: service["command"][:2] for name, service in services.items()} == {
        name: ["service", name] for kind, name in rendered("cpu") if kind == "Deployment"
    }
    [settings] = (item["data"] for (kind, _), item in rendered("cpu").items() if kind == "ConfigMap")
    assert all(services["gateway"]["environment"][name] == url for name, url in settings.items() if "URL" in name)
