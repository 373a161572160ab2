"""Run JupyterLab on the learner's folder, for this computer alone."""

import json
import os
import secrets
import sysconfig
from contextlib import suppress
from importlib.metadata import version
from pathlib import Path
from typing import Any
from urllib.parse import quote

import zmq
from jupyter_client import KernelManager
from jupyter_client.kernelspec import KernelSpecManager
from jupyter_server.serverapp import ServerApp
from jupyter_server.services.kernels.connection.channels import ZMQChannelsWebsocketConnection
from jupyterlab.labapp import LabApp
from traitlets import default

from regmetrics_lessons.display import InputError

from .copying import FIRST_LESSON
from .stills import before_saving

THIS_COMPUTER = "127.0.0.1"
TABS = ".jupyter-workspaces"  # where JupyterLab remembers which files were open
NOT_ENCRYPTED = """
This Jupyter is too old to encrypt its kernels, so anyone with an account on this computer
could read what your cells show. To put that right, stop it and run

    python -m pip install --upgrade ipykernel jupyter-client jupyter-server pyzmq"""
NO_SLIDERS = """
This ipywidgets is too old for JupyterLab to show its sliders. Stop this and run

    python -m pip install --upgrade ipywidgets"""


class ThisPythonOnly(KernelSpecManager):
    """Offers the Python that has the course installed, whatever other kernels are registered."""

    @default("kernel_dirs")
    def _nowhere(self) -> list[str]:
        return []  # Jupyter then falls back on the Python that it is running in


class NoDelayConnection(ZMQChannelsWebsocketConnection):
    """Sends each message at once. TCP would hold a picture back for up to 40 ms, to batch it."""

    def connect(self) -> Any:
        self.websocket_handler.set_nodelay(True)
        return super().connect()


def serve(folder: Path, *, port: int | None, open_browser: bool) -> None:
    """Returns when the learner stops the server."""
    page = f"lab/tree/{quote(last_notebook(folder))}"
    settings = {
        "ServerApp.ip": THIS_COMPUTER,
        "ServerApp.root_dir": folder,
        "ServerApp.allow_root": True,
        "ServerApp.log_level": "ERROR",
        "ServerApp.identity_provider_class": "jupyter_server.auth.PasswordIdentityProvider",
        "ServerApp.kernel_spec_manager_class": f"{__name__}.ThisPythonOnly",
        "ServerApp.kernel_websocket_connection_class": f"{__name__}.NoDelayConnection",
        "GatewayClient.url": "",
        "LabApp.log_level": "ERROR",
        "LabApp.default_url": f"/{page}",
        "LabApp.workspaces_dir": folder / TABS,
        "LabApp.app_settings_dir": Path(__file__).with_name("lab_settings"),
        "LabApp.open_browser": open_browser,
        # Nothing needs the network.
        "LabApp.news_url": None,
        "LabApp.check_for_updates_class": "jupyterlab.NeverCheckForUpdate",
        "LabApp.extension_manager": "readonly",
        "LanguageServerManager.autodetect": False,
    }
    if port is not None:
        settings["ServerApp.port"] = port  # Jupyter tries others if it is taken
    # So that `!pip` and `!regmetrics` in a cell mean this environment's.
    os.environ["PATH"] = os.pathsep.join([sysconfig.get_path("scripts"), *os.get_exec_path()])

    server = LabApp.initialize_server([f"--{name}={value}" for name, value in settings.items()])
    # A setting for a subclass, in the user's own Jupyter files, would outrank any of ours.
    # So these are set on the finished objects, before the server listens.
    token = os.environ.get("JUPYTER_TOKEN") or secrets.token_hex(24)
    server.identity_provider.token = token
    server.contents_manager.root_dir = str(folder)
    server.contents_manager.register_pre_save_hook(before_saving)
    if can_encrypt(server):
        server.kernel_manager.transport_encryption = "required"
    else:
        print(NOT_ENCRYPTED)
    if version("ipywidgets").startswith("7."):  # allowed, because Colab has it
        print(NO_SLIDERS)
    check_private(server, token)
    server.io_loop.add_callback(announce, f"{server.connection_url}{page}?token={quote(token)}")
    server.start()


def last_notebook(folder: Path) -> str:
    """The notebook to open. Without one in the address, a second tab would show nothing."""
    for tabs in sorted((folder / TABS).glob("*-workspace"), key=os.path.getmtime, reverse=True):
        with suppress(ValueError, KeyError, TypeError):  # that window had nothing open
            layout = json.loads(tabs.read_bytes())["data"]["layout-restorer:data"]
            kind, path = str(layout["main"]["current"]).split(":", 1)
            if kind == "notebook" and (folder / path).is_file():
                return path
    return FIRST_LESSON


def can_encrypt(server: ServerApp) -> bool:
    """The server, its client library, the kernel and ZeroMQ must all be new enough."""
    kernel = ThisPythonOnly().get_kernel_spec("python3")
    return (
        hasattr(server.kernel_manager, "transport_encryption")
        and hasattr(KernelManager, "transport_encryption")
        and "curve" in kernel.metadata.get("supported_encryption", [])
        and zmq.has("curve")
    )


def check_private(server: ServerApp, token: str) -> None:
    """Refuse to start if the user's own settings have still undone ours."""
    if server.ip != THIS_COMPUTER or server.web_app.settings["identity_provider"].token != token:
        raise InputError(
            "Your own Jupyter settings would let other people into your files. Change them in "
            f"{server.config_dir}, or set JUPYTER_CONFIG_DIR to an empty folder."
        )


def announce(address: str) -> None:
    print(
        f"\nJupyterLab is running. If it has not opened in your browser, go to\n\n    {address}\n\n"
        "Leave this window open while you work. To stop, save your work and press Ctrl-C twice.",
        flush=True,
    )
