import os
import re
import subprocess
import sysconfig
import venv
from pathlib import Path

import pytest

pytestmark = pytest.mark.release

ROOT = Path(__file__).parents[1]


def test_the_documented_swap_leaves_a_working_faiss_gpu(tmp_path):
    venv.create(tmp_path)
    path = os.pathsep.join([str(tmp_path / "bin"), sysconfig.get_path("scripts"), os.environ["PATH"]])
    environment = os.environ | {"PATH": path, "VIRTUAL_ENV": str(tmp_path)}

    def run(command):
        return subprocess.check_output(command, shell=True, env=environment, cwd=ROOT, text=True)

    run("uv pip install --quiet --no-deps faiss-cpu")
    run(
        re.search(r"^uv pip uninstall .*faiss-gpu.*", (ROOT / "docs/similarity.md").read_text("utf-8"), re.MULTILINE)[0]
    )
    assert re.findall(r"^faiss\S*(?===)", run("uv pip freeze"), re.MULTILINE) == ["faiss-gpu"]

    # Everything else is borrowed, and comes later on the path.
    borrowed = f"import site; site.addsitedir({sysconfig.get_path('purelib')!r})"
    next(tmp_path.glob("lib/*/site-packages")).joinpath("borrowed.pth").write_text(borrowed)
    run('python -c "import faiss; faiss.StandardGpuResources, faiss.index_cpu_to_gpu"')
    run("python -m pytest -q -p no:cacheprovider tests/models/test_vector_index.py")
