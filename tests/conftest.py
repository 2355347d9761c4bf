import shutil

import pytest
from hypothesis import settings

from product import SHOP, Server, dayi_json, free_port

settings.register_profile("seeded", derandomize=True, database=None, deadline=None, max_examples=60)
settings.load_profile("seeded")


def pytest_addoption(parser):
    parser.addoption("--cluster", action="store_true", help="Run each server as processes, on PostgreSQL and Triton.")


@pytest.fixture(scope="session")
def postgres():
    from cluster.servers import Postgres

    with Postgres() as server:
        yield server


@pytest.fixture(scope="session", autouse=True)
def deployment(request):
    with pytest.MonkeyPatch.context() as patch:
        if request.config.getoption("--cluster"):
            from cluster.stand_in import use_clusters

            use_clusters(request.getfixturevalue("postgres"), patch)
        yield


@pytest.fixture(scope="session")
def trained_shop(tmp_path_factory):
    home = tmp_path_factory.mktemp("trained") / "home"
    dayi_json(home, "import", SHOP)
    return home


@pytest.fixture
def home(tmp_path):
    return tmp_path / "home"


@pytest.fixture
def shop_home(trained_shop, home):
    return shutil.copytree(trained_shop, home)


@pytest.fixture(scope="session")
def grpc_port():
    return free_port()


@pytest.fixture(scope="session")
def shop(trained_shop, grpc_port, tmp_path_factory):
    """A server whose default bot no test edits."""
    home = shutil.copytree(trained_shop, tmp_path_factory.mktemp("served") / "home")
    with Server(home, SHOP, "--grpc-port", grpc_port) as server:
        yield server
    assert "Traceback" not in server.log
