import pytest

from tests.browser.jupyter import Server


@pytest.fixture(scope="session")
def server(tmp_path_factory):
    server = Server(tmp_path_factory.mktemp("jupyter"))
    with server.running():
        yield server


@pytest.fixture(scope="session")
def lab(server, browser):
    """A JupyterLab page that all tests share. Leave it light, wide and with a live kernel."""
    notebook = server.open(browser, "lab")
    yield notebook
    notebook.close()


@pytest.fixture(scope="session")
def notebook7(server, browser):
    notebook = server.open(browser, "notebook")
    yield notebook
    notebook.close()


@pytest.fixture(params=["lab", "notebook7"])
def host(request):
    """Each of the two hosts in turn."""
    return request.getfixturevalue(request.param)
