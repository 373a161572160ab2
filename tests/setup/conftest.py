import pytest


@pytest.fixture(autouse=True)
def private_jupyter(tmp_path_factory, monkeypatch):
    """Keep signatures and settings out of the real home folder."""
    home = tmp_path_factory.mktemp("jupyter")
    for name in ("JUPYTER_CONFIG_DIR", "JUPYTER_DATA_DIR", "JUPYTER_RUNTIME_DIR", "IPYTHONDIR"):
        monkeypatch.setenv(name, str(home / name))
    monkeypatch.delenv("JUPYTER_TOKEN", raising=False)
    return home
