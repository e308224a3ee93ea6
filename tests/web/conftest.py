"""Every test here talks to a real server over a loopback socket."""

import threading
from contextlib import ExitStack, contextmanager

import httpx
import pytest

from termserver.web import server
from termserver.web.app import create_app
from tests.web import sample
from tests.web.fhir_calls import Fhir


@contextmanager
def _serving(client, **settings):
    running = server.server_for(create_app(client, **settings))
    with server.listen("127.0.0.1", 0) as listener:
        url = server.url_of(listener)
        thread = threading.Thread(target=running.run, args=([listener],))
        thread.start()
        try:
            with httpx.Client(base_url=url, timeout=60, trust_env=False) as http:
                yield http
        finally:
            running.should_exit = True
            thread.join()


@pytest.fixture(scope="session")
def serving():
    """`with serving(client, **settings) as http`: an HTTP client on a server of its own."""
    return _serving


@pytest.fixture(scope="session")
def lasting_server():
    with ExitStack() as stack:
        yield lambda client: stack.enter_context(_serving(client))


@pytest.fixture(scope="session")
def small(lasting_client, tmp_path_factory):
    """Two releases of the RF2 sample as `snomed`, and a table as `wards`. No models."""
    client, folder = lasting_client(), tmp_path_factory.mktemp("web")
    for day in (sample.OLD_DAY, sample.DAY):
        client.load("rf2", sample.package(day).write(folder / f"{day}.zip"), languages=["en-US"], train=False)
    (folder / "wards.csv").write_text(sample.WARDS)
    client.load("table", folder / "wards.csv", version="1", train=False)
    client.on("snomed").create_scope("lungs", [sample.LUNG_DISEASE], descendants=True)
    return client.on("snomed")


@pytest.fixture(scope="session")
def http(lasting_server, small):
    return lasting_server(small)


@pytest.fixture(scope="session")
def demo_http(lasting_server, demo):
    return lasting_server(demo)


@pytest.fixture(params=["r4", "r5"])
def fhir(request, http):
    return Fhir(http, request.param)


@pytest.fixture
def r4(http):
    return Fhir(http, "r4")
